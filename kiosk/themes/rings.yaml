# Three rings that close one after another as progress goes from 0 to 1.
vitrine: 1
states: [booting, updating, stalled, failed, ready]
values:
  progress: {default: 0, min: 0, max: 1, duration: 1s}
  message: ""
  title: ""
  logo: none
  logoColor: none
  accent: "#FF2D6F"
  background: "#08080C"
  foreground: "#F4F6FB"
  warning: "#F5A524"
  error: "#F75F5F"
  font: DejaVu Sans
  accent2: "#8FE81C"
  accent3: "#14D4F0"
  outer: {value: $state, cases: {stalled: $warning, failed: $error, default: $accent}}
  middle: {value: $state, cases: {stalled: $warning, failed: $error, default: $accent2}}
  inner: {value: $state, cases: {stalled: $warning, failed: $error, default: $accent3}}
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
    spacing: 4.5vmin
    offsetY: 3vmin
    sublayers:
      - name: logo
        type: image
        contents: $logo
        tintColor: $logoColor
        legibleOn: $background
        height: 12vmin
        maxWidth: 70vw
        isHidden: {value: $logo, cases: {none: true, default: false}}
      - name: rings
        type: activityRings
        aspectRatio: 1
        maxWidth: 56vmin
        maxHeight: 56vmin
        when: {mono: {thickness: 4vmin, spacing: 1vmin + 1}}
        rings:
          - progress: {value: $progress, from: [0, 0.7], to: [0, 1]}
            gradient: [{color: $outer, darken: 0.12}, {color: $outer, lighten: 0.16}]
            trackColor: {color: $outer, alpha: 0.17}
            when:
              ready: {progress: 1}
              mono: {trackColor: none}
          - progress: {value: $progress, from: [0, 0.85], to: [0, 1]}
            gradient: [{color: $middle, darken: 0.12}, {color: $middle, lighten: 0.16}]
            trackColor: {color: $middle, alpha: 0.17}
            when:
              ready: {progress: 1}
              mono: {trackColor: none}
          - progress: {value: $progress, from: [0, 1], to: [0, 1]}
            gradient: [{color: $inner, darken: 0.12}, {color: $inner, lighten: 0.16}]
            trackColor: {color: $inner, alpha: 0.17}
            when:
              ready: {progress: 1}
              mono: {trackColor: none}
        sublayers:
          - name: percentage
            type: text
            text: ${progress:0%}
            fontSize: 3.6vmin
            foregroundColor: $foreground
            usesTabularDigits: true
            when:
              ready: {text: 100%}
              small: {isHidden: true}
      - name: title
        type: text
        text: $title
        fontSize: 4.5vmin + 8
        foregroundColor: $foreground
        alignmentMode: center
        truncationMode: end
        isHidden: {value: $title, cases: {"": true, default: false}}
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
          # A breath now and then shows life while the progress stands still.
          booting, updating:
            animations:
              duration: 4s
              repeatCount: infinity
              animations: [{keyPath: opacity, to: 0.4, beginTime: 2s, duration: 0.6s, autoreverses: true}]
          stalled:
            animations: {keyPath: opacity, from: 1, to: 0.4, duration: 1s, autoreverses: true, repeatCount: infinity}
