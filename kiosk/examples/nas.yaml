# A NAS's front panel, for a 128x64 OLED or 296x128 e-paper. The pages turn by themselves, or at a button.
states: [network, disks, load]
values:
  state: {cycle: 6s}
keys: {KEY_ENTER: step state}
definitions:
  line: &line {type: text, fontSize: 9.4vmin + 4, usesTabularDigits: true}
  level: &level {type: bar, flex: 1, height: 10vmin, cornerRadius: 0, borderWidth: 1, borderColor: white, color: white, trackColor: none}
  row: &row {type: row, spacing: 5vmin}
  page: &page {type: list, width: 100%, height: 100%, spacing: 3vmin}
type: column
padding: [1, 2vmin]
spacing: 3vmin
backgroundColor: black
sublayers:
  - <<: *row
    sublayers:
      - {<<: *line, text: $hostname, font: DejaVu Sans Bold, flex: 1, scrolls: true}
      - {type: statusLight, status: "${max(disks.share) > 85% ? 'warning' : 'ok'}", width: 14vmin, height: 14vmin}
      - {<<: *line, text: $clock}
  - {height: 1, backgroundColor: white}
  - sublayers:
      - <<: *page
        visibleIn: network
        items: $interfaces
        key: name
        template:
          <<: *row
          sublayers:
            - {<<: *line, text: $item.name}
            - {<<: *line, text: "${stale(item.ip) ? item.link : item.ip}", flex: 1, scrolls: true}
      - <<: *page
        visibleIn: disks
        items: $disks
        key: path
        template:
          <<: *row
          sublayers:
            - {<<: *line, text: $item.path}
            - {<<: *level, value: $item.share}
            - {<<: *line, text: "${item.share:0%}"}
      - <<: *page
        visibleIn: load
        items: [{name: CPU, share: $cpu}, {name: RAM, share: $memory}]
        sublayers: [{<<: *line, text: "$temperature °C, up $uptime"}]
        template:
          <<: *row
          sublayers:
            - {<<: *line, text: $item.name}
            - {<<: *level, value: $item.share}
            - {<<: *line, text: "${item.share:0%}"}
