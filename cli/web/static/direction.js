// Which way a sentence runs. Its first letter does not tell, since that may begin someone's name.

import { language } from "./words.js";

/** The page's way, unless the sentence is an author's that has not been translated. */
export const directionOf = (words) =>
  language.rtl && /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(words) ? "rtl" : "ltr";
