// The usual playing cards: an index in two corners, and pips or a court figure between them.

#import "lettering.typ": *

#let outlines = (
  hearts: "M50 98C40 78 4 55 4 28C4 12 15 2 28 2C39 2 47 10 50 21C53 10 61 2 72 2C85 2 96 12 96 28C96 55 60 78 50 98Z",
  diamonds: "M50 0Q67 28 90 50Q67 72 50 100Q33 72 10 50Q33 28 50 0Z",
  spades: "M50 0C60 20 95 38 95 61C95 74 86 82 75 82C66 82 58 77 54 70C55 84 59 93 67 100H33C41 93 45 84 46 70C42 77 34 82 25 82C14 82 5 74 5 61C5 38 40 20 50 0Z",
  clubs: "M50 1A22 22 0 0 1 64 40A22.5 22.5 0 1 1 53.5 68C54 84 59 93 67 100H33C41 93 46 84 46.5 68A22.5 22.5 0 1 1 36 40A22 22 0 0 1 50 1Z",
)
#let inks = (hearts: "#c62839", diamonds: "#c62839", spades: "#23201e", clubs: "#23201e")

#let drawing(view, shapes, ..size) = image(
  bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='" + view + "'>" + shapes + "</svg>"),
  format: "svg",
  ..size,
)

#let path-of(outline, fill) = "<path d='" + outline + "' fill='" + fill + "'/>"
#let pip(suit, size) = drawing("0 0 100 100", path-of(outlines.at(suit), inks.at(suit)), width: size)

// Where the pips of each number lie, across and down, from 0 to 1.
#let pairs(..rows) = rows.pos().map(y => ((0, y), (1, y))).sum()
#let middles(..rows) = rows.pos().map(y => (0.5, y))
#let layouts = (
  "2": middles(0, 1),
  "3": middles(0, 0.5, 1),
  "4": pairs(0, 1),
  "5": pairs(0, 1) + middles(0.5),
  "6": pairs(0, 0.5, 1),
  "7": pairs(0, 0.5, 1) + middles(0.25),
  "8": pairs(0, 0.5, 1) + middles(0.25, 0.75),
  "9": pairs(0, 1 / 3, 2 / 3, 1) + middles(0.5),
  "10": pairs(0, 1 / 3, 2 / 3, 1) + middles(1 / 6, 5 / 6),
)

// The upper half of a court card, 100 wide and 85 high.
#let half-figure(rank, suit) = {
  let (gold, skin, blue, red) = ("#f0bf3c", "#fdebd3", "#2f5fa8", "#c62839")
  let (robe, trim) = if inks.at(suit) == red { (red, blue) } else { (blue, red) }
  let hair = (
    K: path-of("M37 26Q29 42 32 52Q38 56 42 50H58Q62 56 68 52Q71 42 63 26Z", "#e9e6e0"),
    Q: path-of("M38 25Q27 38 30 50Q24 60 36 62H64Q76 60 70 50Q73 38 62 25Z", "#b9692c"),
    J: path-of("M37 26Q31 38 33 47Q39 51 43 46H57Q61 51 67 47Q69 38 63 26Z", gold),
  )
  let beard = "M38.5 39Q39 55 50 63Q61 55 61.5 39Q58 45 50 41.5Q42 45 38.5 39Z"
  let hats = (
    K: path-of("M36 28L32 10L42 18L50 7L58 18L68 10L64 28Z", gold) + path-of("M35 23.5H65L64 28H36Z", robe),
    Q: path-of("M38 27L35 16Q42 22 44 14Q48 19 50 10Q52 19 56 14Q58 22 65 16L62 27Q50 23 38 27Z", gold),
    J: path-of("M56 19Q60 5 77 7Q74 18 60 22Z", "#fff") + path-of("M35 29Q29 17 47 15Q69 14 65 29Q50 25 35 29Z", robe),
  )
  let held = (
    K: path-of("M84 66V22L87 15L90 22V66Z", "#e9e6e0") + path-of("M79 62H95V66H89V78H85V66H79Z", gold),
    Q: "<path d='M86 80V46M86 62Q80 60 79 54' fill='none'/>"
      + ((86, 36), (91, 40), (89, 46), (83, 46), (81, 40))
        .map(((x, y)) => "<circle cx='" + str(x) + "' cy='" + str(y) + "' r='3.6' fill='" + red + "'/>")
        .sum()
      + "<circle cx='86' cy='41.5' r='2.6' fill='" + gold + "'/>",
    J: path-of("M85.5 82V32H88.5V82Z", "#b9692c") + path-of("M87 12Q95 26 87 34Q79 26 87 12Z", "#e9e6e0"),
  )
  (
    "<g stroke='#23201e' stroke-width='.8' stroke-linejoin='round' stroke-linecap='round'>"
      + held.at(rank)
      + hair.at(rank)
      + path-of("M8 85Q9 63 36 56H64Q91 63 92 85", robe)
      + path-of("M36 56L42 85H58L64 56Z", trim)
      + path-of("M28 59L36 56L44 85H36ZM72 59L64 56L56 85H64Z", gold)
      + path-of("M44 46V54L38 56Q50 72 62 56L56 54V46Z", if rank == "Q" { skin } else { "#fff" })
      + path-of("M38.5 26V38Q39 51 50 52Q61 51 61.5 38V26Z", skin)
      + if rank == "K" { path-of(beard, "#e9e6e0") }
      + hats.at(rank)
      + "<path d='M42 32Q44.5 30.5 47 32M53 32Q55.5 30.5 58 32M50 35L48.7 40H50.7M46.5 45Q50 47.5 53.5 45' fill='none'/>"
      + "<circle cx='44.7' cy='34.7' r='.9'/><circle cx='55.3' cy='34.7' r='.9'/></g>"
      + "<g transform='translate(4 5) scale(.21)'>"
      + path-of(outlines.at(suit), inks.at(suit))
      + "</g>"
  )
}

#let court(rank, suit, width, height) = {
  let half = half-figure(rank, suit)
  let frame = "<rect x='.5' y='.5' width='99' height='169' rx='3' fill='#fffaf0' stroke='" + inks.at(suit) + "' stroke-width='.8'/>"
  let belt = "<rect x='7' y='82' width='86' height='6' rx='2' fill='#f0bf3c' stroke='#23201e' stroke-width='.8'/>"
  let shapes = frame + half + "<g transform='rotate(180 50 85)'>" + half + "</g>" + belt
  drawing("0 0 100 170", shapes, width: width, height: height, fit: "contain")
}

#let playing-card(card, width, height, unit) = {
  let (suit, rank, index) = (card.suit, card.rank, card.index)
  let lettered = fitted(index, 8 * unit, 9 * unit, 8 * unit, weight: "bold")
  let corner = box(width: width, height: height, place(dx: 3 * unit, dy: 5 * unit, {
    align(center, stack(spacing: 2.1 * unit, lettered.body, pip(suit, 5.5 * unit)))
  }))
  let foot = fitted(card.words, width - 24 * unit, 3 * unit, calc.max(3.2 * unit, 2.3mm), fill: ink)
  let body = {
    place(center + bottom, dy: -3.8 * unit, foot.body)
    let edge = rect(width: width - 4 * unit, height: height - 4 * unit, radius: 2.5 * unit, stroke: 0.2 * unit + luma(75%))
    place(center + horizon, edge)
    place(corner)
    place(rotate(180deg, corner))
    if rank in layouts {
      for (x, y) in layouts.at(rank) {
        let one = rotate(if y > 0.5 { 180deg } else { 0deg }, pip(suit, 12 * unit))
        place(center + horizon, dx: (x - 0.5) * width * 0.37, dy: (y - 0.5) * height * 0.62, one)
      }
    } else if rank in ("J", "Q", "K") {
      place(center + horizon, court(rank, suit, width - 24 * unit, height - 16 * unit))
    } else if rank in ("A", "1") {
      place(center + horizon, pip(suit, 26 * unit))
    } else {
      let large = fitted(index, width - 24 * unit, 22 * unit, 20 * unit, weight: "bold")
      place(center + horizon, stack(spacing: 4 * unit, large.body, pip(suit, 18 * unit)))
      lettered = large
    }
  }
  (body: text(fill: rgb(inks.at(suit)), body), smallest: calc.min(lettered.size, foot.size))
}
