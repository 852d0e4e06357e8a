// The administrator's report, or the one for sharing: a page of answers, then chapters made of blocks.
#import "style.typ": *
#show: styled.with(data.name)
#show heading.where(level: 1): title => block(
  width: 100%, above: 24pt, below: 10pt, sticky: true, stroke: (bottom: 1pt + brand), inset: (bottom: 6pt),
  bold(size: 15pt, fill: brand, title.body),
)
#show heading.where(level: 2): set text(size: 11.5pt, weight: 600)
#show heading.where(level: 2): set block(above: 16pt, below: 8pt)

#let tones = (good: rgb("#009E73"), caution: amber, bad: rgb("#D55E00"), neutral: brand)

#let section(part, size: 9.5pt) = {
  par(bold(size: size, part.lead))
  set text(size: 9pt)
  list(..part.details)
}

#let found-bar((found, missed)) = block(above: 10pt, stack(
  spacing: 5pt,
  grid(columns: (found * 1fr, missed * 1fr), rows: 9pt, fill: (x, y) => (rgb("#0072B2"), amber).at(x), [], []),
  text(size: 8pt)[#bold(data.labels.found) #h(1fr) #bold(data.labels.missed)],
))

#let contents = context {
  set text(size: 8.5pt)
  block(above: 22pt, breakable: false, {
    block(below: 7pt, bold(size: 9pt, fill: brand, data.labels.contents))
    grid(
      columns: (1fr, 1fr, 1fr), column-gutter: 16pt, inset: (y: 5pt), stroke: (top: hairline),
      ..query(heading.where(level: 1)).map(title => link(title.location())[
        #title.body #h(1fr) #text(fill: muted, str(title.location().page()))
      ]),
    )
  })
}

#let answer(part) = block(
  width: 100%, above: 16pt, breakable: false, stroke: (left: 2.5pt + tones.at(part.tone)), inset: (left: 12pt, y: 3pt),
  {
    block(below: 8pt, bold(size: 9pt, fill: brand, part.title))
    section(part, size: 11pt)
    if part.at("found", default: none) != none { found-bar(part.found) }
  },
)

#let figures(items) = grid(
  columns: (1fr,) * items.len(), column-gutter: 7pt, fill: tint, inset: 11pt,
  ..items.map(((value, meaning)) => stack(
    spacing: 8pt, bold(size: 21pt, fill: brand, value), text(size: 8.5pt, meaning),
  )),
)

#let two-lines(title) = if title.contains(" (") { title.replace(" (", "\n(") } else {
  let words = title.split(" ")
  let half = calc.ceil(words.len() / 2)
  if title.len() < 14 or words.len() < 2 { title } else { words.slice(0, half).join(" ") + "\n" + words.slice(half).join(" ") }
}

#let sheet(part) = block(width: 100%, above: 12pt, breakable: part.rows.len() > 20, {
  set text(size: 8.2pt)
  let all-numbers = part.numeric.all(numeric => numeric)
  let cell(column, body) = if part.numeric.at(column) { text(number-width: "tabular", body) } else { body }
  if "title" in part { block(below: 5pt, bold(size: 10pt, part.title)) }
  table(
    columns: part.numeric.enumerate().map(((column, numeric)) => {
      if all-numbers { if column < 3 { auto } else { 1fr } } else if numeric { auto } else if column == 0 { 5fr } else { 6fr }
    }),
    align: (x, y) => (if part.numeric.at(x) { right } else { left }) + (if y == 0 { bottom } else { top }),
    inset: (x: 5pt, y: 4.2pt),
    stroke: (x, y) => (bottom: if y == 0 { 0.8pt + muted } else { hairline }),
    fill: (x, y) => if y > 0 and part.highlighted.at(y - 1) { if all-numbers { tint } else { cream } },
    table.header(..part.headers.map(title => bold(size: 7.6pt, fill: muted, two-lines(title)))),
    ..part.rows.map(row => row.enumerate().map(((column, body)) => cell(column, body))).flatten(),
  )
  if part.note != "" { block(above: 6pt, small(part.note)) }
})

#let charts(part) = block(above: 12pt, breakable: false, grid(
  columns: (1fr,) * part.charts.len(), column-gutter: 12pt,
  ..part.charts.map(chart => {
    if chart.title != "" { block(below: 4pt, bold(chart.title)) }
    image(bytes(chart.svg), format: "svg", width: 100%, alt: data.labels.chart)
  }),
))

#let findings(part) = grid(
  columns: (auto, 1fr), column-gutter: 9pt, row-gutter: 9pt,
  ..for (severity, words) in part.items {
    let (name, fill) = if severity == "warning" { (data.labels.warning, cream) } else { (data.labels.note, tint) }
    (box(width: 52pt, fill: fill, radius: 2pt, outset: (y: 3pt), align(center, bold(size: 7.5pt, name))),
     text(size: 9pt, words))
  },
)

#let show-block(part) = {
  if part.kind == "text" { block(sticky: true, part.text) }
  else if part.kind == "note" { small(part.text) }
  else if part.kind == "heading" { heading(level: 2, part.text) }
  else if part.kind == "section" { block(breakable: false, section(part)) }
  else if part.kind == "table" { sheet(part) }
  else if part.kind == "charts" { charts(part) }
  else if part.kind == "findings" { findings(part) }
  else if part.kind == "together" { block(above: 20pt, breakable: false, part.blocks.map(show-block).join()) }
  else if part.kind == "pairs" {
    v(4pt)
    grid(columns: (1fr, 1fr), column-gutter: 18pt, row-gutter: 16pt, ..part.blocks.map(sheet))
  }
}

#let last-line = grid(
  columns: (1fr, auto), column-gutter: 10pt, bold(data.caution),
  context page-of(here().page(), counter(page).final().first()),
)

#pages(masthead(data.name), (data.footnote,), last-line, {
  block(width: 100%, fill: brand, inset: (x: 16pt, y: 18pt), below: 7pt, {
    set text(fill: white)
    block(below: 12pt, bold(size: 22pt, data.title))
    data.subtitle
  })
  if data.figures != () { figures(data.figures) }
  data.summaries.map(answer).join()
  contents
  pagebreak(weak: true)
  for chapter in data.chapters {
    heading(chapter.title)
    chapter.blocks.map(show-block).join()
  }
})
