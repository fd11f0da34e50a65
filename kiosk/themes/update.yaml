# A software update: a dial with the percentage, the current step, and a warning to keep the power on.
vitrine: 1
states: [booting, updating, stalled, failed, ready]
values:
  progress: {default: 0, min: 0, max: 1, duration: 0.6s}
  message: ""
  state: updating
  title: ""
  logo: none
  logoColor: none
  accent: "#38BDF8"
  background: "#070B14"
  foreground: "#F4F6FB"
  warning: "#F5A524"
  error: "#F75F5F"
  success: "#34D399"
  font: DejaVu Sans
  tint: {value: $state, cases: {stalled: $warning, failed: $error, ready: $success, default: $accent}}
  mode: updates
  preparingText: Preparing update
  installingText: Installing update
  resettingText: Resetting
  stalledText: Still working
  updateFailedText: Update failed
  updateDoneText: Update complete
  stoppedText: The application has stopped
  passwordText: ""
  capsLockText: Caps Lock is on
  activity: {value: $mode, cases: {system-reset: $resettingText, default: $installingText}}
  caption: $message
  heading:
    value: $state
    cases:
      booting: {value: $title, cases: {"": $preparingText, default: $title}}
      updating: {value: $title, cases: {"": $activity, default: $title}}
      stalled: $stalledText
      failed: $updateFailedText
      ready: $updateDoneText
  notice: Do not switch off the power
font: $font
backgroundColor: $background
sublayers:
  - name: glow
    type: gradient
    colors: [{color: $accent, alpha: 0.12}, {color: $accent, alpha: 0}]
  - name: column
    type: stack
    padding: [5vmin, 4vmin, 9vmin, 4vmin]
    spacing: 2vmin
    offsetY: 3vmin
    when: {tiny: {padding: [1, 2, 11, 2], spacing: 0, offsetY: 0}}
    sublayers:
      - name: logo
        type: image
        contents: $logo
        tintColor: $logoColor
        legibleOn: $background
        height: 11vmin
        maxWidth: 70vw
        isHidden: {value: $logo, cases: {none: true, default: false}}
      - {height: 1vmin}
      - name: dial
        type: gauge
        aspectRatio: 1
        maxWidth: 40vmin
        maxHeight: 40vmin
        sweep: 1turn
        thickness: 1.7vmin + 1
        value: $progress
        color: $tint
        trackColor: {color: $tint, alpha: 0.16}
        when:
          ready: {value: 1}
          mono: {trackColor: {color: $foreground, alpha: 0.14}}
        sublayers:
          - name: percentage
            type: text
            text: ${progress:0%}
            fontSize: 9vmin
            foregroundColor: $foreground
            usesTabularDigits: true
            visibleIn: [booting, updating, stalled]
            when:
              tiny: {isHidden: true}
              # A breath now and then shows life while the progress stands still.
              booting, updating:
                animations:
                  duration: 4s
                  repeatCount: infinity
                  animations: [{keyPath: opacity, to: 0.4, beginTime: 2s, duration: 0.6s, autoreverses: true}]
              stalled:
                animations: {keyPath: opacity, to: 0.4, duration: 1s, autoreverses: true, repeatCount: infinity}
          - name: mark
            type: shape
            viewBox: [48, 48]
            path: M 15 25 L 21.5 31.5 L 33.5 18
            fillColor: none
            strokeColor: $tint
            lineWidth: 2.6
            lineCap: round
            lineJoin: round
            strokeEnd: 0
            when:
              ready: {strokeEnd: 1}
              failed: {strokeEnd: 1, path: M 24 14 V 26 M 24 33.4 V 33.6}
      - {height: 1vmin}
      - name: title
        type: text
        text: $heading
        fontSize: 4.6vmin + 8
        foregroundColor: $foreground
        alignmentMode: center
        truncationMode: end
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
          tiny: {height: 3vmin + 10, isWrapped: false, scrolls: true}
  - name: notice
    type: text
    text: $notice
    align: bottom
    offsetY: -5vmin
    maxWidth: 94%
    fontSize: 1.9vmin + 7
    foregroundColor: {color: $foreground, alpha: 0.5}
    truncationMode: end
    visibleIn: [booting, updating, stalled]
    when: {tiny: {offsetY: 0}}
