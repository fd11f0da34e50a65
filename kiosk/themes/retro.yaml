# A glossy bar with a shimmer, under your logo and title.
vitrine: 1
states: [booting, updating, stalled, failed, ready]
values:
  progress: {default: 0, min: 0, max: 1, duration: 0.6s}
  message: ""
  title: ""
  logo: none
  logoColor: none
  accent: "#1E8BFF"
  background: "#0B0B10"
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
  - name: glow
    type: gradient
    colors: [{color: $accent, alpha: 0.16}, {color: $accent, alpha: 0}]
  - name: column
    type: stack
    padding: 4vmin
    spacing: 4.5vmin
    offsetY: 4vmin
    sublayers:
      - name: logo
        type: image
        contents: $logo
        tintColor: $logoColor
        legibleOn: $background
        height: 24vmin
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
      - name: bar
        type: retroProgressBar
        width: 30vw + 42vmin
        height: 3.6vmin + 8
        cornerRadius: 1.8vmin + 4
        borderWidth: 0.3vmin + 1.5
        borderColors: [{color: $background, darken: 0.7}, {color: $background, lighten: 0.3}]
        backgroundColor: {color: $background, lighten: 0.1}
        value: $progress
        progressColor: $tint
        when:
          ready: {value: 1}
          mono: {borderWidth: 2, borderColors: [$foreground, $foreground], backgroundColor: $background}
        sublayers:
          - name: pulse                       # shows life while there is too little fill for the shimmer
            cornerRadius: 50%
            backgroundColor: $tint
            opacity: 0
            isHidden: {value: $progress, steps: {0: false, 0.05: true}}
            when:
              booting, updating, stalled:
                animations:
                  duration: 4s
                  repeatCount: infinity
                  animations: [{keyPath: opacity, to: 0.25, beginTime: 2s, duration: 0.6s, autoreverses: true}]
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
