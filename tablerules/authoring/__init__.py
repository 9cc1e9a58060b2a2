"""An author's tools: validate a rule file, try it, test it, show it, or start one."""
