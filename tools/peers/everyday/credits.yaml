# A page of text that scrolls upwards.
backgroundColor: "#101418"
values:
  verse: |
    Checking the file systems, and mounting the data partition
    Bringing up the network, and waiting for an address by DHCP
    Setting the clock from the time server in the control room
    Loading today's timetable, fares and notices for passengers
sublayers:
  - type: text
    frame: [360, 0, 1200, 1920]
    text: $verse$verse$verse$verse$verse$verse$verse$verse$verse$verse
    fontSize: 36
    lineHeight: 48px
    foregroundColor: "#D8DEE9"
    animations: [{keyPath: transform.translation.y, from: 0, to: -1100, duration: 8s}]
