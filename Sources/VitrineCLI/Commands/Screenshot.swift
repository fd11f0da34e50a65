import VitrineAssets
import VitrineControl
import VitrineSystem

extension Command {
  static var screenshot: Command {
    let connector = Option(name: "connector", value: "NAME", help: "The output to take (default: the first)")
    return Command(
      name: "screenshot", operands: "FILE", operandCount: 1...1, summary: "Save the frame on screen as a PNG",
      details: "The frame is rendered again, as scanned out. A FILE of - is standard output.",
      options: [connector, .socket]
    ) { arguments throws(Failure) in
      let file = try Destination(arguments.operands[0], format: "png", sparing: InputFiles([]))
      let output = try arguments.value(connector, Notation("a connector's name") { Request.isName($0) ? $0 : nil })
      guard case .image(let image) = try arguments.ask(.screenshot(output: output)) else {
        throw .job("the daemon sent no picture")
      }
      try file.write(image.pngData())
    }
  }
}
