// An author's text: its direction, its font, and making it fit.
// It arrives as strings from JSON, which Typst never reads as markup.

#let style = json("style.json")
#let ink = rgb("#23201e")
#let faint = luma(45%)

#let word = regex("\p{L}[\p{L}\p{M}\u{200c}]*")
#let right-to-left = regex("[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]")

// As most of its words run, or else its first. So a foreign name does not turn a sentence round.
#let is-rtl(words) = {
  if not words.contains(right-to-left) { return false }
  let ways = words.matches(word).map(found => found.text.contains(right-to-left))
  let lead = ways.map(backwards => if backwards { 1 } else { -1 }).sum(default: 0)
  if lead == 0 { ways.at(0, default: false) } else { lead > 0 }
}

// The font that has Persian letters is much larger to the eye than the serif one.
#let running(backwards, body) = text(
  dir: if backwards { rtl } else { ltr },
  font: if backwards { style.fonts.rtl } else { style.fonts.ltr },
  size: if backwards { style.rtl-scale * 1em } else { 1em },
  body,
)

#let said(words) = running(is-rtl(words), words)

#let in-digits(number) = str(number).replace(regex("\d"), digit => style.digits.clusters().at(int(digit.text)))

// A minus sign stays on the left in every language.
#let figure-of(digits) = text(dir: ltr, digits)

#let widest-word(words, shown) = {
  let parts = words.split(regex("[ \u{200b}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+"))
  measure(shown(parts.sorted(key: part => -part.len()).slice(0, calc.min(4, parts.len())).join("\n", default: ""))).width
}

// Sets `words` at the largest size, up to `most`, at which they stay within the room.
// Nothing is ever cut, however small that is. Gives the content, its size and its height.
#let fitted(words, width, height, most, side: center, ..look) = {
  let backwards = is-rtl(words)
  let at(size, words) = text(size: size, ..look, running(backwards, words))
  let widest = widest-word(words, at.with(most))
  let size = if widest > width { most * (width / widest) * 0.99 } else { most }
  while true {
    let body = block(width: width, align(side, text(size: size, par(at(size, words)))))
    let needed = measure(body).height
    if needed <= height { return (body: body, size: size, height: needed) }
    size *= calc.clamp(calc.sqrt(height / needed), 0.8, 0.96)
  }
}

// Shrinks a whole arrangement until it stays within the room.
#let squeezed(body, width, height) = {
  let ratio = 1
  while true {
    let loose = block(width: width / ratio, body)
    let needed = measure(loose).height * ratio
    if needed <= height {
      return (body: scale(ratio * 100%, reflow: true, loose), ratio: ratio, height: needed)
    }
    ratio *= calc.clamp(calc.sqrt(height / needed), 0.8, 0.96)
  }
}

#let picture(file, width, height) = image(file, width: width, height: height, fit: "contain")
