// The rules: the pieces, how to play, and the blocks of the book.

#import "lettering.typ": *
#import "cards.typ": front
#import "pieces.typ": sticker, token

// Each column has room for its longest word, and a share of the rest. Too many make the text smaller,
// and where that would be hard to read they come in two even parts, each with the first column.
#let word-table(headings, rows) = layout(room => {
  let padding = 5pt
  let widths(n) = {
    let cells = (headings, ..rows).map(row => row.at(n))
    let least = widest-word(cells.join(" "), words => strong(said(words))) + 2 * padding + 1pt
    let most = measure(strong(said(cells.join("\n")))).width + 2 * padding + 1pt
    (least, calc.max(calc.min(most - least, room.width), 0.1pt))
  }
  let (least, more) = array.zip(..range(headings.len()).map(widths))
  let ratio = calc.min(1, room.width / (least.sum() + calc.min(more.sum(), room.width / 5)))
  if ratio < 0.75 and headings.len() > 2 {
    for part in range(1, headings.len()).chunks(calc.ceil((headings.len() - 1) / 2)) {
      let chosen(row) = (0, ..part).map(n => row.at(n))
      word-table(chosen(headings), rows.map(chosen))
    }
    return
  }
  let share = calc.min(1, (room.width / ratio - least.sum()) / more.sum())
  set text(size: ratio * 1em)
  table(
    columns: least.zip(more).map(((least, more)) => (least + more * share) * ratio),
    inset: (x: padding * ratio, y: 0.42em),
    stroke: (_, y) => (bottom: if y == 0 { 0.7pt + ink } else { 0.3pt + luma(75%) }),
    table.header(..headings.map(cell => strong(said(cell)))),
    ..rows.flatten().map(said),
  )
})

#let blocks(parts) = for part in parts {
  if part.type == "paragraph" {
    running(is-rtl(part.text), par(part.text))
  } else if part.type == "heading" {
    heading(level: 3, said(part.text))
  } else if part.type == "list" {
    let items = part.items.map(item => {
      if item.term != "" { strong(item.term + ": ") }
      item.text
      blocks(item.blocks)
    })
    if part.ordered { enum(..items) } else { list(..items) }
  } else {
    text(size: 0.9em, word-table(part.columns, part.rows))
  }
}

// A piece within a line of text.
#let inline(part, width, height) = {
  let drawn = if "card" in part {
    let card = box(fill: white, stroke: 0.6pt + faint, radius: 3mm, front(part.card, width, height).body)
    let size = if part.card.layout == "named" { 36mm } else { 20mm } // A name has to be read.
    scale(size / calc.max(width, height) * 100%, reflow: true, card)
  } else if "face" in part {
    sticker(part.face, 9mm)
  } else {
    token(part.token, 13mm)
  }
  // It is placed, or else the line would go by the baseline of a word on it.
  context box(..measure(pad(0.5mm, drawn)), baseline: 50% - 0.3em, place(center + horizon, drawn))
}

#let how-to-play(paragraphs, width, height, colour) = for paragraph in paragraphs {
  let parts = paragraph.parts.map(part => if type(part) == str { part } else { inline(part, width, height) })
  let words = paragraph.parts.filter(part => type(part) == str).join(default: "")
  let body = running(is-rtl(words), text(size: 1.1em, par(parts.join())))
  if paragraph.example { block(width: 100%, inset: 3mm, radius: 2mm, fill: colour.lighten(92%), body) } else { body }
}

#let rules(written, width, height) = {
  let colour = rgb(written.colour)
  show heading: set text(fill: colour)
  show heading.where(level: 1): it => block(width: 100%, above: 2em, inset: (bottom: 0.5em), stroke: (bottom: 1pt + colour), sticky: true, it)
  show heading: set block(above: 16pt, below: 9pt)
  show heading.where(level: 3): set block(above: 13pt, below: 8pt)
  show heading.where(level: 3): set text(fill: ink)
  set heading(bookmarked: true)
  block(below: 1.2em, text(size: 2.6em, weight: "bold", fill: colour, said(written.title)))
  if written.summary != "" { par(text(size: 1.2em, style: "italic", said(written.summary))) }
  line(length: 100%, stroke: 1pt + colour)
  for section in written.sections {
    // The book's sections are in English, whatever the language.
    running(is-rtl(section.heading), {
      if section.heading != "" { heading(level: section.level, section.heading) }
      blocks(section.blocks)
    })
    how-to-play(section.paragraphs, width, height, colour)
  }
}
