// Dice and tokens.

#import "lettering.typ": *

#let cut = 0.5pt + ink
#let fold = (paint: faint, thickness: 0.4pt, dash: "dashed")

// Which cells of a three by three grid have a pip.
#let pips = ("", "4", "26", "246", "0268", "02468", "023568")

// A face of a die, without an outline.
#let face(shown, size) = {
  let colour = rgb(shown.colour)
  let body = if shown.picture != none {
    picture(shown.picture, size * 0.84, size * 0.84)
  } else if shown.pips != none {
    for cell in pips.at(shown.pips).clusters().map(int) {
      let (x, y) = (calc.rem(cell, 3) - 1, calc.quo(cell, 3) - 1)
      place(center + horizon, dx: x * size * 0.26, dy: y * size * 0.26, circle(radius: size * 0.09, fill: colour))
    }
  } else {
    let most = if shown.text.clusters().len() <= 2 { size * 0.6 } else { size * 0.27 }
    fitted(shown.text, size * 0.86, size * 0.8, most, weight: "bold", fill: colour).body
  }
  box(width: size, height: size, align(center + horizon, body))
}

// A cross of six faces that folds into a cube, with a tab for each of its seven open edges.
#let net(faces, size) = {
  let tab = size * 0.3
  let at(x, y) = (tab + x * size, tab + y * size)
  // Opposite faces are the first and the last, the second and the fifth, the third and the fourth.
  let cells = ((0, 1), (1, 1), (1, 0), (1, 2), (3, 1), (2, 1))
  let outline = ((0, 1), (1, 1), (1, 0), (2, 0), (2, 1), (3, 1), (4, 1), (4, 2), (3, 2), (2, 2), (2, 3), (1, 3), (1, 2), (0, 2))
  let tabbed = (0, 4, 5, 6, 7, 8, 12)
  let folds = (((1, 1), (2, 1)), ((1, 2), (2, 2)), ..(1, 2, 3).map(x => ((x, 1), (x, 2))))
  box(width: 4 * size + 2 * tab, height: 3 * size + 2 * tab, {
    set place(top + left)
    for (shown, cell) in faces.zip(cells) {
      let (x, y) = at(..cell)
      place(dx: x, dy: y, face(shown, size))
    }
    for (n, from) in outline.enumerate() {
      let to = outline.at(calc.rem(n + 1, outline.len()))
      if n in tabbed {
        let (dx, dy) = (to.at(0) - from.at(0), to.at(1) - from.at(1))
        let out(share) = at(from.at(0) + dx * share + dy * 0.3, from.at(1) + dy * share - dx * 0.3)
        let corners = (out(0.3), out(0.7), at(..to)).map(curve.line)
        place(curve(fill: luma(92%), stroke: cut, curve.move(at(..from)), ..corners))
      }
      place(line(start: at(..from), end: at(..to), stroke: if n in tabbed { fold } else { cut }))
    }
    for (from, to) in folds { place(line(start: at(..from), end: at(..to), stroke: fold)) }
  })
}

#let sticker(shown, size) = box(fill: white, stroke: cut, radius: size * 0.12, face(shown, size))

#let token(shown, size) = {
  let colour = rgb(shown.colour)
  let inside = if shown.picture != none {
    picture(shown.picture, size * 0.7, size * 0.7)
  } else {
    place(center + horizon, circle(radius: size * 0.43, fill: colour.lighten(88%), stroke: size * 0.05 + colour))
    place(center + horizon, fitted(shown.text, size * 0.66, size * 0.4, size * 0.26, weight: "bold", fill: colour.darken(20%)).body)
  }
  box(width: size, height: size, radius: size, stroke: cut, align(center + horizon, inside))
}

#let gap = 2mm

#let in-rows(things, size, width) = {
  let across = calc.floor((width + gap) / (size + gap))
  things.chunks(across).map(row => grid(columns: (size,) * across, gutter: gap, ..row))
}

#let die-rows(die, width) = {
  let size = 14mm
  let stickers = die.faces.map(shown => {
    let drawn = sticker(shown, size)
    if shown.caption == "" { return drawn }
    align(center, stack(spacing: 1.2mm, drawn, fitted(shown.caption, size, 8mm, 8pt).body))
  })
  if not die.is_cube { return in-rows(stickers, size, width) * die.copies }
  let beside = grid(columns: 3, gutter: gap, ..stickers)
  (grid(columns: 2, gutter: 10mm, align: horizon, net(die.faces, 20mm), beside),) * die.copies
}

#let token-rows(one, width) = {
  let size = one.size * 1mm
  in-rows((token(one.face, size),) * one.copies, size, width)
}

// The rows on each page. They are counted out here, so that a blank page can follow each.
#let pages-of(dice, tokens, width, height) = {
  let (pages, left) = ((), 0pt)
  let kinds = dice.map(die => (die, die-rows(die, width))) + tokens.map(one => (one, token-rows(one, width)))
  for (piece, rows) in kinds {
    let title = fitted(piece.title, width, 12mm, 14pt, side: start, weight: "bold").body
    let note = fitted(piece.note, width, 20mm, 10pt, side: start, fill: faint).body
    rows.at(0) = pad(top: 4mm, stack(title, 3mm, note, 4mm, rows.at(0)))
    for row in rows {
      row = block(width: width, inset: (bottom: gap), row)
      let needed = measure(row).height
      if needed > left {
        pages.push(())
        left = height
      }
      pages.last().push(row)
      left -= needed
    }
  }
  pages
}
