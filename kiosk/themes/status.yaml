# A standing status screen: name, clock, load, network, recent messages and a QR code of the address.
vitrine: 1
states: [booting, updating, stalled, failed, ready]
values:
  progress: {default: 0, min: 0, max: 1, duration: 0.6s}
  message: ""
  state: ready
  title: "$hostname"
  logo: none
  logoColor: none
  accent: "#5AA2FF"
  background: "#0A0D14"
  foreground: "#F4F6FB"
  warning: "#F5A524"
  error: "#F75F5F"
  success: "#34D399"
  font: DejaVu Sans
  tint: {value: $state, cases: {stalled: $warning, failed: $error, ready: $success, default: $accent}}
  url: {value: $ip, cases: {stale: "", default: "http://$ip/"}}
  bootingText: Starting
  updatingText: Updating
  stalledText: Not responding
  failedText: Failed
  readyText: Running
  stoppedText: The application has stopped
  passwordText: ""
  capsLockText: Caps Lock is on
  cpuText: CPU
  memoryText: Memory
  diskText: Disk
  historyText: CPU history
  addressText: Address
  linkText: Link
  connectedText: Connected
  disconnectedText: No link
  uptimeText: Uptime
  temperatureText: Temperature
  messagesText: Messages
  dim: {color: $foreground, alpha: 0.58}
  faint: {color: $foreground, alpha: 0.1}
definitions:
  card: &card
    type: stack
    backgroundColor: {color: $foreground, alpha: 0.055}
    cornerRadius: 2.2vmin
    padding: 2.8vmin
  label: &label {type: text, fontSize: 2.1vmin + 5, foregroundColor: $dim}
  figure: &figure {type: text, fontSize: 5.4vmin + 1, foregroundColor: $foreground, usesTabularDigits: true}
  gauge: &gauge {type: gauge, aspectRatio: 1, thickness: 1.5vmin + 1, trackColor: $faint}
  meter: &meter {<<: *card, flex: 1, height: 100%, padding: [3vmin, 2vmin, 2vmin, 2vmin]}
  row: &row {type: valueRow, fontSize: 2.4vmin + 6, labelColor: $dim, valueColor: $foreground}
  line: &line {type: text, fontSize: 4vmin + 7, foregroundColor: $foreground, usesTabularDigits: true}
  level: &level {type: bar, height: 4vmin + 1, cornerRadius: 0, progressColor: $accent, trackColor: {color: $foreground, alpha: 0.14}}
  caption: &caption {<<: *label, fontSize: 1.5vmax + 1.5vmin + 5.3, truncationMode: end}
  column: &column {type: stack, alignment: left, spacing: 1}
font: $font
backgroundColor: $background
pixelShift: 2
type: stack
padding: 4vmin
spacing: 2.2vmin
when: {tiny: {padding: 2}}
sublayers:
  - name: header
    type: hstack
    height: 11vmin + 6
    spacing: 2.5vmin
    when: {tiny: {isHidden: true}}
    sublayers:
      - name: logo
        type: image
        contents: $logo
        tintColor: $logoColor
        legibleOn: $background
        height: 9vmin
        maxWidth: 22vw
        isHidden: {value: $logo, cases: {none: true, default: false}}
      - type: stack
        flex: 1
        alignment: left
        spacing: 0.4vmin
        sublayers:
          - {name: title, type: text, text: $title, fontSize: 4.6vmin + 5, foregroundColor: $foreground, truncationMode: end}
          - type: hstack
            spacing: 1vmin
            sublayers:
              - &light
                type: statusLight
                width: 2.4vmin + 5
                height: 2.4vmin + 5
                status: {value: $state, cases: {stalled: warning, failed: error, default: ok}}
                okColor: $tint
                warningColor: $warning
                errorColor: $error
                when:
                  # A breath now and then shows life while the progress stands still.
                  booting, updating, stalled:
                    animations:
                      duration: 4s
                      repeatCount: infinity
                      animations: [{keyPath: opacity, to: 0.4, beginTime: 2s, duration: 0.6s, autoreverses: true}]
              - <<: *label
                name: condition
                text: &condition
                  value: $state
                  cases:
                    booting: $bootingText
                    updating: $updatingText
                    stalled: $stalledText
                    failed: $failedText
                    ready: $readyText
      - type: stack
        alignment: right
        spacing: 0.4vmin
        sublayers:
          - {<<: *figure, name: clock, text: $clock, fontSize: 4.6vmin + 5}
          - {<<: *label, name: date, text: $date, when: {small: {isHidden: true}}}
  - name: bar
    type: bar
    height: 0.6vmin + 1
    value: $progress
    progressColor: $tint
    trackColor: $faint
    opacity: {value: $progress, steps: {0: 0, 0.0001: 1}}
    when: {tiny: {isHidden: true}}
  - name: meters
    type: hstack
    height: 31vmin
    spacing: 2.2vmin
    when: {tiny: {isHidden: true}}
    sublayers:
      - <<: *meter
        sublayers:
          - <<: *gauge
            value: $cpu
            color: {value: $cpu, steps: {0: $accent, 0.8: $warning, 0.95: $error}}
            sublayers: [{<<: *figure, text: $cpu, fontSize: 4.6vmin + 1}]
          - {<<: *label, text: $cpuText}
      - <<: *meter
        sublayers:
          - <<: *gauge
            value: $memory
            color: {value: $memory, steps: {0: $accent, 0.8: $warning, 0.95: $error}}
            sublayers: [{<<: *figure, text: $memory, fontSize: 4.6vmin + 1}]
          - {<<: *label, text: $memoryText}
      - <<: *meter
        sublayers:
          - <<: *gauge
            value: $disk
            color: {value: $disk, steps: {0: $accent, 0.8: $warning, 0.95: $error}}
            sublayers: [{<<: *figure, text: $disk, fontSize: 4.6vmin + 1}]
          - {<<: *label, text: $diskText}
      - <<: *card
        name: history
        flex: 2
        height: 100%
        spacing: 1.5vmin
        when: {"portrait, small": {isHidden: true}}
        sublayers: &history
          - {<<: *label, text: $historyText, align: left}
          - {type: sparkline, samples: $cpu, min: 0, max: 1, color: $accent, lineWidth: 0.25vmin + 1}
  - <<: *card
    height: 30vmin
    spacing: 1.5vmin
    isHidden: true
    when: {portrait: {isHidden: false}, small: {isHidden: true}}
    sublayers: *history
  - name: details
    type: stack
    axis: horizontal
    flex: 1
    spacing: 2.2vmin
    when: {portrait: {axis: vertical}, tiny: {isHidden: true}}
    sublayers:
      - <<: *card
        name: network
        axis: horizontal
        flex: 1.25
        spacing: 3vmin
        height: 100%
        when: {portrait: {height: 36vmin, flex: 0}}
        sublayers:
          - name: rows
            type: stack
            flex: 1
            spacing: 3vmin
            when: {small: {spacing: 1}}
            sublayers:
              - {<<: *row, label: $addressText, value: $ip}
              - <<: *row
                label: $linkText
                value: {value: $link, cases: {up: $connectedText, down: $disconnectedText, default: $link}}
                valueColor: {value: $link, cases: {up: $foreground, default: $error}}
                when: {small: {isHidden: true}}
              - {<<: *row, label: $uptimeText, value: $uptime}
              - <<: *row
                label: $temperatureText
                value: {value: $temperature, cases: {stale: "--", default: $temperature °C}}
          - name: code
            type: qrCode
            text: $url
            width: 25vmin
            height: 25vmin
            cornerRadius: 1.2vmin
            isHidden: {value: $url, cases: {"": true, default: false}}
            when: {small: {isHidden: true}}
      - <<: *card
        name: messages
        flex: 1
        height: 100%
        spacing: 1vmin
        when: {portrait: {height: none}, small landscape: {isHidden: true}}
        sublayers:
          - {<<: *label, text: $messagesText, align: left}
          - {name: log, type: log, lines: $message, fontSize: 2.1vmin + 5, foregroundColor: $foreground}
  - <<: *label
    name: message
    text: $message
    truncationMode: end
    height: 14
    isHidden: true
    when: {small landscape: {isHidden: false}, tiny: {isHidden: true}}
  - name: compact                             # all that a tiny screen shows
    type: stack
    flex: 1
    alignment: top
    spacing: 1
    isHidden: true
    when: {tiny: {isHidden: false}}
    sublayers:
      - type: hstack
        spacing: 3
        sublayers:
          - {<<: *light, width: 4vmin + 5, height: 4vmin + 5}
          - {<<: *line, text: $title, flex: 1, scrolls: true}
          - {<<: *line, text: $clock}
      - {<<: *level, height: 1, value: $progress, progressColor: $tint}
      - type: hstack
        spacing: 3
        sublayers:
          - {<<: *line, text: $ip, flex: 1, scrolls: true}
          - <<: *line
            text: {value: $temperature, cases: {stale: "", default: $temperature °C}}
            when: {portrait: {isHidden: true}}
      - masksToBounds: true
        maxHeight: 100vh - 32                 # a screen of 32 rows has no room for the rest
        sublayers:
          - type: stack
            height: 100%
            minHeight: 29
            sublayers:
              - {type: spacer}
              - type: stack
                axis: horizontal
                spacing: 4
                when: {portrait: {axis: vertical}}
                sublayers:
                  - {<<: *column, sublayers: [{<<: *caption, text: $cpuText}, {<<: *level, value: $cpu}]}
                  - {<<: *column, sublayers: [{<<: *caption, text: $memoryText}, {<<: *level, value: $memory}]}
                  - {<<: *column, sublayers: [{<<: *caption, text: $diskText}, {<<: *level, value: $disk}]}
              - {type: spacer}
              - {<<: *line, text: {value: $message, cases: {"": *condition, default: $message}}, scrolls: true}
