import VitrineKMS
import VitrineRuntime

extension Command {
  static var outputs: Command {
    Command(
      name: "outputs", summary: "List the display devices with their connectors, formats and modes",
      details: "The exit status is 1 if no screen is plugged in and free."
    ) { _ throws(Failure) in
      let survey = DeviceSurvey(kernel: LinuxKernel(loop: EventLoop()))
      try printLines(survey.lines)
      if !survey.hasFreeScreen { throw .job(survey.lines.isEmpty ? "there is no display device" : "no screen is free") }
    }
  }
}
