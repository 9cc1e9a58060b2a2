// The front and the back of a card. Lengths are in `unit`s, which are millimetres on a poker card.

#import "lettering.typ": *
#import "playing-cards.typ": playing-card

#let unit-of(width, height) = calc.min(calc.min(width, height) / 63.5, calc.max(width, height) / 88.9)

// A white border is left, so that a cut that is a little off does not show.
#let framed(width, height, unit, colour, body, fill: none) = {
  let shape = block.with(width: width - 6 * unit, height: height - 6 * unit, radius: 2.5 * unit)
  place(center + horizon, shape(fill: fill, body))
  place(center + horizon, shape(stroke: 0.4 * unit + colour))
}

#let area(height, body, ..look) = block(width: 100%, height: height, ..look, align(center + horizon, body))

// Each number in a ring, over what it counts. They stand in even rows, of at most `most` each.
#let medals(numbers, size, colour, most) = layout(room => {
  let backwards = is-rtl(numbers.map(array.first).join(" "))
  let labelled(words) = text(size: calc.max(size * 0.27, 2.5mm), said(words))
  let digits(value, ratio) = text(size: size * 0.62 * ratio, weight: "bold", top-edge: "bounds", bottom-edge: "bounds", figure-of(value))
  let wanted(value) = measure(digits(value, 1)).width + size * 0.35
  let ring(value, room) = {
    let width = calc.max(size, calc.min(wanted(value), room))
    let body = align(center + horizon, digits(value, calc.min(1, width / wanted(value))))
    box(width: width, height: size, radius: size, fill: white, stroke: size * 0.04 + colour, body)
  }
  let gap = 2.4mm
  let least = calc.max(..numbers.map(((label, value)) => calc.max(size, wanted(value) * 0.6, widest-word(label, labelled)))) + 0.1mm
  let fit = calc.clamp(calc.floor((room.width + gap) / (least + gap)), 1, most)
  let across = calc.ceil(numbers.len() / calc.ceil(numbers.len() / fit))
  // A long label takes a second line, and a long number shrinks, before a neighbour has to move down.
  let whole = calc.max(least, ..numbers.map(((label, value)) => calc.max(wanted(value), measure(labelled(label)).width) + 0.1mm))
  let width = calc.min(whole, (room.width + gap) / across - gap)
  let medal((label, value)) = stack(spacing: size * 0.13, ring(value, width), par(leading: 0.6mm, labelled(label)))
  let row(some) = grid(columns: (width,) * some.len(), column-gutter: gap, align: center + top, ..some.map(medal))
  set text(dir: if backwards { rtl } else { ltr })
  block(width: 100%, align(center, stack(spacing: size * 0.25, ..numbers.chunks(across).map(row))))
})

// From the top: its name, its words, its picture, its numbers and its text.
#let named-card(card, width, height, unit) = {
  let colour = rgb(card.colour)
  let (across, left) = (width - 10 * unit, height - 6 * unit)

  let name = fitted(card.name, across, 7.5 * unit, 5.6 * unit, weight: "bold", fill: white)
  let banner = 10.5 * unit
  let parts = (area(banner, name.body, fill: colour, radius: (top: 2.5 * unit)),)
  let sizes = (name.size,)
  left -= banner

  if card.words != "" {
    let words = fitted(card.words, across, left / 5, calc.max(3.3 * unit, 2.5mm), fill: colour.darken(25%))
    parts.push(area(words.height + 3.4 * unit, words.body, fill: colour.lighten(78%)))
    sizes.push(words.size)
    left -= words.height + 3.4 * unit
  }

  let pictured = card.picture != none
  let foot = none
  if card.text != "" {
    // Long text first takes room from the rest, and only then becomes small.
    let kept = if pictured { 22 } else { 0 } + if card.numbers != () { 13 } else { 0 }
    let most = calc.max(left - kept * unit, left * 0.4) - 5 * unit
    let words = fitted(card.text, across, calc.min(most, left * if pictured { 0.25 } else { 0.42 }), calc.max(4 * unit, 2.8mm))
    if words.size < 8.5pt { words = fitted(card.text, across, most, 8.5pt) }
    let room = calc.max(words.height + 5 * unit, left * if pictured { 0.24 } else { 0.44 })
    foot = area(room, words.body)
    sizes.push(words.size)
    left -= room
  }

  let tinted = (fill: colour.lighten(90%), radius: (bottom: if foot == none { 2.5 * unit } else { 0pt }))
  let numbers = none
  if card.numbers != () {
    let size = if pictured { 6 } else if left < 22 * unit { 7 } else if card.numbers.len() > 3 { 10.5 } else if card.numbers.len() == 3 { 12.5 } else { 14 }
    let room = if pictured { left * 0.45 } else { left } - 2.5 * unit
    let most = if size > 7 and card.numbers.len() <= 6 { 3 } else { card.numbers.len() }
    let row = squeezed(medals(card.numbers, size * unit, colour, most), across, room)
    room = if pictured { row.height + 3 * unit } else { left }
    numbers = area(room, row.body, ..if not pictured { tinted })
    sizes.push(2.5mm * row.ratio * calc.max(1, size * unit * 0.27 / 2.5mm))
    left -= room
  }

  if pictured {
    parts.push(area(left, pad(top: 1.5 * unit, picture(card.picture, across, left - 1.5 * unit))))
  } else if numbers == none {
    let size = calc.min(left * 0.7, 24 * unit)
    let initial = text(size: size, weight: "bold", fill: colour.lighten(35%), top-edge: "bounds", bottom-edge: "bounds", said(card.name.clusters().at(0, default: "")))
    parts.push(area(left, if left > 10 * unit { initial }, ..tinted))
  }
  let body = stack(..parts, ..(numbers, foot).filter(part => part != none))
  (body: framed(width, height, unit, colour, body), smallest: calc.min(..sizes))
}

// A card without a name, such as a red 7: its value in the middle and in two corners.
#let plain-card(card, width, height, unit) = {
  let colour = rgb(card.colour)
  let large = fitted(card.index, width - 16 * unit, height * 0.3, 26 * unit, weight: "bold")
  let below = fitted(card.words, width - 16 * unit, height * 0.12, 5 * unit)
  let body = place(center + horizon, stack(spacing: 7 * unit, large.body, ..if card.words != "" { (below.body,) }))
  let most = if card.index.clusters().len() <= 3 { 7 * unit } else { 5 * unit }
  let index = fitted(card.index, width - 11 * unit, 6 * unit, most, side: left, weight: "bold").body
  body += place(top + left, dx: 2.5 * unit, dy: 3 * unit, index)
  body += place(bottom + right, dx: -2.5 * unit, dy: -3 * unit, rotate(180deg, index))
  // Upside down, the one would be the other.
  if card.index in ("6", "9") { body = underline(offset: 0.12em, body) }
  let framed = framed(width, height, unit, colour, text(fill: colour, body), fill: colour.lighten(94%))
  (body: framed, smallest: calc.min(large.size, below.size))
}

#let whole-picture(file, width, height) = place(picture(file, width, height))

// Gives the card, and the size of its smallest text.
#let front(card, width, height) = {
  let unit = unit-of(width, height)
  let drawn = if card.picture-only and card.picture != none {
    (body: whole-picture(card.picture, width, height), smallest: 100pt)
  } else {
    (named: named-card, plain: plain-card, playing: playing-card).at(card.layout)(card, width, height, unit)
  }
  (body: block(width: width, height: height, drawn.body), smallest: drawn.smallest)
}

#let lattice(width, height, step, colour) = {
  let lines = ()
  for n in range(calc.ceil((width + height) / step)) {
    let x = n * step
    lines += (curve.move((x, 0pt)), curve.line((x - height, height)))
    lines += (curve.move((width - x, 0pt)), curve.line((width - x + height, height)))
  }
  block(width: width, height: height, clip: true, radius: step / 3, place(top + left, curve(stroke: step * 0.06 + colour, ..lines)))
}

#let back(design, width, height) = block(width: width, height: height, {
  let (unit, colour) = (unit-of(width, height), rgb(design.colour))
  if design.picture != none {
    whole-picture(design.picture, width, height)
  } else {
    set align(center)
    let across = width - 24 * unit
    let words = (fitted(design.title, across, 16 * unit, 7 * unit, weight: "bold", fill: colour).body,)
    if design.kind != "" { words.push(fitted(design.kind, across, 8 * unit, 4 * unit, fill: colour).body) }
    let plate = block(inset: (x: 3 * unit, y: 5 * unit), radius: 2.5 * unit, fill: white, stroke: 0.5 * unit + colour, stack(spacing: 3 * unit, ..words))
    let pattern = lattice(width - 9 * unit, height - 9 * unit, 5 * unit, colour.lighten(35%))
    framed(width, height, unit, colour, place(center + horizon, pattern) + place(center + horizon, plate), fill: colour.lighten(85%))
  }
})
