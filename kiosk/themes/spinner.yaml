# A small spinner under your logo, with a thin bar once there is progress. The cheapest theme to run.
vitrine: 1
states: [booting, updating, stalled, failed, ready]
values:
  progress: {default: 0, min: 0, max: 1, duration: 0.5s}
  message: ""
  title: ""
  logo: none
  logoColor: none
  accent: "#5AA2FF"
  background: "#0A0C12"
  foreground: "#F4F6FB"
  warning: "#F5A524"
  error: "#F75F5F"
  success: "#34D399"
  font: DejaVu Sans
  tint: {value: $state, cases: {stalled: $warning, failed: $error, ready: $success, default: $accent}}
  bootingText: Starting
  updatingText: Updating
  stalledText: Still working
  failedText: Could not start
  readyText: Ready
  stoppedText: The application has stopped
  passwordText: ""
  capsLockText: Caps Lock is on
  caption:
    value: $message
    cases:
      default: $message
      "":
        value: $state
        cases: {booting: $bootingText, updating: $updatingText, stalled: $stalledText, failed: $failedText, ready: $readyText}
font: $font
backgroundColor: $background
sublayers:
  - name: column
    type: stack
    padding: 4vmin
    spacing: 5vmin
    offsetY: 1vmin
    sublayers:
      - name: logo
        type: image
        contents: $logo
        tintColor: $logoColor
        legibleOn: $background
        height: 26vmin
        maxWidth: 70vw
        isHidden: {value: $logo, cases: {none: true, default: false}}
      - name: title
        type: text
        text: $title
        fontSize: 5.5vmin + 8
        foregroundColor: $foreground
        alignmentMode: center
        truncationMode: end
        isHidden: {value: $title, cases: {"": true, default: false}}
      - name: indicator
        width: 4.5vmin + 22
        height: 4.5vmin + 22
        sublayers:
          - name: spinner
            type: spinner
            thickness: 0.36vmin + 1.8
            color: $tint
            trackColor: {color: $foreground, alpha: 0.1}
            visibleIn: [booting, updating, stalled]
          - type: gauge
            thickness: 0.36vmin + 1.8
            sweep: 1turn
            trackColor: $tint
            visibleIn: [failed, ready]
          - name: mark
            type: shape
            viewBox: [48, 48]
            path: M 15 25 L 21.5 31.5 L 33.5 18
            fillColor: none
            strokeColor: $tint
            lineWidth: 3.6
            lineCap: round
            lineJoin: round
            strokeEnd: 0
            when:
              ready: {strokeEnd: 1}
              failed: {strokeEnd: 1, path: M 24 14 V 26 M 24 33.4 V 33.6}
      - name: message
        type: text
        text: $caption
        width: 86vw
        height: 6.8vmin + 20                  # two lines, so that a long message moves nothing
        fontSize: 2.6vmin + 8
        foregroundColor: {color: $foreground, alpha: 0.68}
        alignmentMode: center
        isWrapped: true
        truncationMode: end
        when:
          failed: {foregroundColor: $error}
  - name: bar
    type: bar
    align: bottom
    offsetY: -8vmin
    width: 24vmin + 50
    height: 0.3vmin + 2
    value: $progress
    progressColor: $tint
    trackColor: {color: $foreground, alpha: 0.12}
    opacity: {value: $progress, steps: {0: 0, 0.0001: 1}}
    visibleIn: [booting, updating, stalled, failed]
