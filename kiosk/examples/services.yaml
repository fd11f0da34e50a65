# The health of a machine's services. It needs no feeder: systemd says which units have failed.
designSize: 800x480
designFit: expand
backgroundColor: "#101318"
values:
  failures: ${count(failedUnits)}
definitions:
  dim: &dim {type: text, fontSize: 18, color: "#8B95A7"}
  card: &card {padding: [12, 18], spacing: 16, cornerRadius: 10, backgroundColor: "#FFFFFF0D"}
sublayers:
  - type: column
    width: 100%
    height: 100%
    padding: 24
    spacing: 16
    sublayers:
      - <<: *card
        type: row
        padding: [20, 18]
        when:
          failures == 0: {backgroundColor: "#17492F"}
          failures > 0: {backgroundColor: "#6B1F24"}
        sublayers:
          - type: text
            flex: 1
            font: DejaVu Sans Bold
            fontSize: 30
            text: {value: $failures, cases: {0: All services are running, 1: 1 service has failed, stale: No answer from systemd, default: $failures services have failed}}
          - {type: text, text: $clock, fontSize: 30}
      - type: list
        flex: 1
        spacing: 6
        items: $failedUnits
        key: name
        template:
          <<: *card
          type: row
          sublayers:
            - {type: statusLight, status: error}
            - {type: text, text: $item.name, fontSize: 20, maxWidth: 360, truncationMode: middle}
            - {<<: *dim, text: $item.description, flex: 1, truncationMode: end}
      - type: list
        axis: horizontal
        spacing: 6
        items: $interfaces
        key: name
        template:
          <<: *card
          type: row
          spacing: 10
          sublayers:
            - {type: statusLight, status: $item.link}
            - {<<: *dim, text: "${item.name} ${stale(item.ip) ? '' : item.ip}"}
      - {<<: *dim, text: "$hostname   up $uptime   CPU $cpu   memory $memory   disk $disk"}
