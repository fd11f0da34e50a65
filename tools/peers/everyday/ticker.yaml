# A line of news that runs along the foot of a photograph.
contents: dawn.png
values:
  news: "Trains to the airport leave from platform 2 today. The lift in the north hall is out of order. "
sublayers:
  - frame: [0, 980, 1920, 100]
    backgroundColor: "#0F172A"
    masksToBounds: true
    sublayers:
      - type: text
        frame: [0, 18, 6000, 66]
        text: $news$news
        fontSize: 56
        animations: [{keyPath: transform.translation.x, from: 0, to: -1700, duration: 8s}]
