# A German charging station, fed straight from MQTT:
#   mosquitto_sub -t charger/state | vitrine set --json -
locale: de
designSize: 800x480
backgroundColor: "#0C1512"
values:
  price: 0.39
  points:
    default: [{id: 1, status: free, soc: 0, kwh: 0}, {id: 2, status: free, soc: 0, kwh: 0}]
    staleAfter: 1min
definitions:
  label: &label {type: text, fontSize: 18, color: "#8FAFA3"}
  line: &line {type: valueRow, fontSize: 20, labelColor: "#8FAFA3"}
sublayers:
  - type: column
    width: 100%
    height: 100%
    padding: 24
    spacing: 16
    sublayers:
      - type: row
        sublayers:
          - {type: text, text: Ladepark Nord, font: DejaVu Sans Bold, fontSize: 28, flex: 1}
          - {<<: *label, text: "$date, $clock"}
      - type: list
        axis: horizontal
        flex: 1
        spacing: 16
        items: $points
        key: id
        as: point
        template:
          type: column
          flex: 1
          padding: 18
          spacing: 8
          cornerRadius: 16
          backgroundColor: "#FFFFFF10"
          sublayers:
            - {<<: *label, text: Ladepunkt $point.id}
            - type: gauge
              flex: 1
              value: ${point.soc / 100}
              color: "#3DDC97"
              sublayers:
                - type: text
                  fontSize: 20%
                  text: ${point.soc} %
                  when: {"point.status == 'free'": {text: frei, color: "#3DDC97"}}
            - {<<: *line, label: Geladen, value: "${point.kwh:0.0} kWh"}
            - {<<: *line, label: Kosten, value: "${point.kwh * price:#,##0.00} €"}
            - {<<: *line, label: Voll in, value: "${max(until(point.full), 0):mm:ss}"}
      - <<: *label
        text: ${price:0.00} € je kWh
        when: {stale(points): {text: Keine Verbindung, color: "#FF7A6B"}}
