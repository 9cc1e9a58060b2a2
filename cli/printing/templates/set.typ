// A print-and-play set: sheets of cards, then dice and tokens, then the rules.

#import "lettering.typ": *
#import "cards.typ": back, front
#import "pieces.typ": pages-of
#import "rules.typ": rules

#let job = json("job.json")
#let (width, height) = job.card.map(side => side * 1mm)
#let (columns, rows) = job.grid

#set document(title: job.title, date: none)
#set page(width: job.paper.at(0) * 1mm, height: job.paper.at(1) * 1mm, margin: 0pt)
#set text(font: style.fonts.ltr, size: 11pt, fill: ink, lang: style.language, dir: ltr, hyphenate: false, overhang: false)
#set par(leading: 0.55em)

#let report(..facts) = [#metadata(facts.named()) <report>]
#let starts(part) = context report(part: part, page: here().page())
#set page(foreground: context report(part: "end", page: here().page() + 1))

// The cards touch, so that one cut parts two of them. The crosses vanish with the corners.
#let cut-marks(cells) = {
  let mark(x, y, dx, dy) = place(line(start: (x, y), end: (x + dx, y + dy), stroke: 0.3pt + luma(35%)))
  let (across, down) = (calc.min(cells, columns), calc.ceil(cells / columns))
  for x in range(across + 1).map(n => n * width) {
    mark(x, -1mm, 0mm, -4mm)
    mark(x, down * height + 1mm, 0mm, 4mm)
    for y in range(down + 1).map(n => n * height) {
      mark(x - 1mm, y, 2mm, 0mm)
      mark(x, y - 1mm, 0mm, 2mm)
    }
  }
  for y in range(down + 1).map(n => n * height) {
    mark(-1mm, y, -4mm, 0mm)
    mark(across * width + 1mm, y, 4mm, 0mm)
  }
}

#let laid-out(cells, mirrored: false) = for (n, cell) in cells.enumerate() {
  let column = calc.rem(n, columns)
  if mirrored { column = columns - 1 - column }
  place(dx: column * width, dy: calc.quo(n, columns) * height, cell)
}

// In the wider margin, beyond the cut marks, if printers can reach there.
#let caption(words) = {
  let (across, down) = job.paper.map(side => side * 1mm)
  let (beside, below) = ((across - columns * width) / 2, (down - rows * height) / 2)
  let body = align(center, fitted(words, calc.min(across, down) - 20mm, 2.2mm, 8pt, fill: faint).body)
  if below >= 12mm {
    place(center + top, dy: down - below + 6mm, body)
  } else if beside >= 12mm {
    place(left + horizon, dx: beside - 8mm, rotate(-90deg, reflow: true, body))
  }
}

#let on-paper(body) = place(center + horizon, block(width: columns * width, height: rows * height, align(top + left, body)))

#context {
  let fronts = job.cards.map(card => front(card, width, height))
  let backs = job.backs.map(design => back(design, width, height))
  let measured = report(smallest: fronts.map(drawn => drawn.smallest.pt()))
  for (number, sheet) in job.sheets.enumerate() {
    let cells = sheet.cards.map(n => fronts.at(n).body)
    let first = if number == 0 { measured + starts("cards") }
    if job.format == "png" {
      let (across, down) = sheet.grid
      let blanks = ([],) * (across * down - cells.len() - 1)
      page(width: across * width, height: down * height, {
        first
        grid(columns: (width,) * across, rows: (height,) * down, ..cells, ..blanks, backs.at(sheet.back))
      })
    } else {
      page(first + on-paper(laid-out(cells) + cut-marks(cells.len())) + caption(sheet.caption))
      if job.duplex {
        page(on-paper(laid-out(sheet.cards.map(n => backs.at(job.cards.at(n).back)), mirrored: true)))
      }
    }
  }
  if job.format == "png" and job.duplex {
    for one in backs { page(width: width, height: height, one) }
  }
}

#set page(margin: 15mm)
#set text(dir: if style.rtl { rtl } else { ltr })

#context {
  let room = job.paper.map(side => side * 1mm - 30mm)
  for (number, rows) in pages-of(job.dice, job.tokens, ..room).enumerate() {
    page(if number == 0 { starts("pieces") } + stack(..rows))
    // What is cut out must have nothing behind it.
    if job.duplex { page[] }
  }
}

#if job.rules != none {
  let number = context align(center, text(size: 9pt, fill: faint, counter(page).display(in-digits)))
  page(margin: (x: 24mm, y: 20mm), footer: number, {
    starts("rules")
    counter(page).update(1)
    set par(leading: 0.65em)
    context rules(job.rules, width, height)
  })
}
