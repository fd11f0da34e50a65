# The firmware's own logo, left where it is, over a spinner. Where the firmware has none, your logo takes its place.
vitrine: 1
extends: spinner
values:
  accent: "#F4F6FB"
  background: "#000000"                       # as the firmware's, since its logo has no transparency
overrides:
  logo: {isHidden: true}
  column: {align: bottom, offsetY: -2vmin, spacing: 2.5vmin}
  bar: {offsetY: -4vmin}
sublayers:
  - name: firmware
    type: firmwareLogo
    zPosition: -1
    fallback:
      - name: fallback
        type: image
        contents: $logo
        tintColor: $logoColor
        legibleOn: $background
        height: 26vmin
        maxWidth: 70vw
        offsetY: -11.8%                       # where most firmware puts its logo
        isHidden: {value: $logo, cases: {none: true, default: false}}
