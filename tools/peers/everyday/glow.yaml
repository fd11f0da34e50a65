# Three soft lights that drift, blended as light is.
backgroundColor: "#101030"
sublayers:
  - &light
    type: gradient
    gradientType: radial
    frame: [100, 100, 800, 800]
    colors: ["#F43F5E", "#F43F5E00"]
    compositingFilter: screen
    animations: [&drift {keyPath: transform.translation.x, from: 0, to: 500, duration: 4s}]
  - {<<: *light, frame: [1000, 200, 800, 800], colors: ["#22D3EE", "#22D3EE00"], animations: [{<<: *drift, to: -400}]}
  - {<<: *light, frame: [500, 280, 800, 800], colors: ["#A3E635", "#A3E63500"], animations: [{<<: *drift, to: 200}]}
