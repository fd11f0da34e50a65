# A departures board. Rows come and go with the feed, and a long list turns its pages.
#   while sleep 20; do curl -s "$TIMETABLE"; done | vitrine set --json -
designSize: 800x480
designFit: expand
backgroundColor: "#0A1226"
values:
  station: Market Street
  notice: ""
  departures: {default: [], staleAfter: 2min}
definitions:
  cell: &cell {type: text, fontSize: 24, usesTabularDigits: true}
  title: &title {type: text, fontSize: 15, color: "#8493B8"}
  line: &line {type: row, spacing: 22, padding: [0, 16]}
sublayers:
  - type: column
    width: 100%
    height: 100%
    padding: 24
    spacing: 14
    sublayers:
      - type: row
        padding: [0, 16]
        sublayers:
          - {type: text, text: $station, font: DejaVu Sans Bold, fontSize: 32, flex: 1, truncationMode: end}
          - {<<: *cell, text: $clock, fontSize: 32, color: "#FFC94D"}
      - type: list
        flex: 1
        spacing: 5
        items: $departures
        key: id
        sublayers:
          - <<: *line
            sublayers:
              - {<<: *title, text: Time}
              - {<<: *title, text: Line}
              - {<<: *title, text: To, flex: 1}
              - {<<: *title, text: Platform}
              - {<<: *title, text: Leaves, width: 130, alignment: right}
        template:
          <<: *line
          height: 48
          cornerRadius: 8
          backgroundColor: "#FFFFFF0F"
          sublayers:
            - {<<: *cell, text: "${item.time:%H:%M}"}
            - {<<: *cell, text: $item.line, font: DejaVu Sans Bold, color: "#6CB8FF"}
            - {<<: *cell, text: $item.to, flex: 1, scrolls: true}
            - {<<: *cell, text: $item.platform}
            - <<: *cell
              width: 130
              alignment: right
              text: "${ceil(until(item.time) / 1min)} min"
              when:
                until(item.time) < 1min: {text: now, color: "#FFC94D"}
                item.cancelled: {text: cancelled, color: "#FF7A6B"}
      - <<: *title
        text: "${stale(departures) ? 'No timetable' : notice}"
        fontSize: 18
        width: 100%
        scrolls: true
