# A ring that fills, and then opens on your picture or logo when progress reaches 1.
vitrine: 1
states: [booting, updating, stalled, failed, ready]
values:
  progress: {default: 0, min: 0, max: 1, duration: 0.4s}
  message: ""
  title: "Welcome"
  logo: none
  logoColor: none
  accent: "#7C6CFF"
  background: "#09090F"
  foreground: "#F4F6FB"
  warning: "#F5A524"
  error: "#F75F5F"
  success: "#34D399"
  font: DejaVu Sans
  tint: {value: $state, cases: {stalled: $warning, failed: $error, ready: $success, default: $accent}}
  picture: none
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
  - name: track
    type: shape
    width: 20vmin
    height: 20vmin
    viewBox: [200, 200]
    path: {center: [100, 100], radius: 90}
    fillColor: none
    strokeColor: {color: $tint, alpha: 0.2}
    lineWidth: 12
    when:
      mono: {strokeColor: {color: $foreground, alpha: 0.14}}
      # A breath now and then shows life while the progress stands still.
      booting, updating:
        animations:
          duration: 4s
          repeatCount: infinity
          animations: [{keyPath: opacity, to: 0.4, beginTime: 2s, duration: 0.6s, autoreverses: true}]
      stalled:
        animations: {keyPath: opacity, from: 1, to: 0.3, duration: 1s, autoreverses: true, repeatCount: infinity}
  - type: stack
    align: top
    offsetY: 50% + 15vmin
    sublayers:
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
          tiny: {height: 3vmin + 11, isWrapped: false, scrolls: true}
  - name: loader
    type: circularLoader
    progress: $progress
    isRevealed: {value: $progress, steps: {0: false, 1: true}}
    ringColor: $tint
    ringRadius: 9vmin
    ringWidth: 1.2vmin
    when:
      ready: {isRevealed: true}
      failed: {isRevealed: false}
    content:
      - name: backdrop
        type: gradient
        colors: [{color: $accent, darken: 0.35}, {color: $accent, darken: 0.82}]
      - name: picture
        contents: $picture
        contentsGravity: resizeAspectFill
        frame: [0, 0, 100%, 100%]
      - type: stack
        padding: 4vmin
        spacing: 4vmin
        sublayers:
          - name: logo
            type: image
            contents: $logo
            tintColor: $logoColor
            height: 28vmin
            maxWidth: 70vw
            isHidden: {value: $logo, cases: {none: true, default: false}}
          - name: title
            type: text
            text: $title
            fontSize: 9vmin + 6
            foregroundColor: $foreground
            alignmentMode: center
            truncationMode: end
            isHidden: {value: $title, cases: {"": true, default: false}}
