# A Lottie loader: an arc that grows as it turns, round a dot that pulses.
backgroundColor: "#0A0C12"
sublayers: [{type: image, frame: [760, 340, 400, 400], contents: loader.json}]
