extension [TestResult] {
  /// The results as one page that needs no other file, failures first.
  package func htmlReport(title: String) -> [UInt8] {
    var page = """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" \
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width">
      <title>\(title.escapedForMarkup)</title>
      <style>\(style)</style>
      <h1>\(title.escapedForMarkup)</h1>
      <p>\(summary) <label><input type="checkbox" id="zoom"> Enlarge the pictures</label></p>

      """
    var others = ""
    for result in self {
      let name = "\(result.group) \(result.name)".escapedForMarkup
      switch result.verdict {
      case .passed: others += "<li>\(name)</li>\n"
      case .recorded: others += "<li>\(name) (recorded)</li>\n"
      case .failed(let message, let pictures):
        page += "<section>\n<h2>\(name)</h2>\n<pre>\(message.escapedForMarkup)</pre>\n"
        if let pictures { page += figures(of: pictures) }
        page += "</section>\n"
      }
    }
    if !others.isEmpty { page += "<details>\n<summary>The others</summary>\n<ul>\n\(others)</ul>\n</details>\n" }
    return [UInt8]((page + "<script>\(behaviour)</script>\n</html>\n").utf8)
  }
}

private func figures(of pictures: FailurePictures) -> String {
  var figures = "<div class=\"pictures\">\n"
  let captioned = [("Expected", pictures.expected), ("Actual", pictures.actual), ("Difference", pictures.difference)]
  for case (let caption, let png?) in captioned {
    figures += #"<figure><figcaption>\#(caption)</figcaption><img alt="\#(caption)" src="data:image/png;base64,"#
    figures += png.base64 + "\"></figure>\n"
  }
  let slider = """
    <figure><figcaption>Expected on the left, actual on the right</figcaption><div class="wipe"></div>
    <input type="range" min="0" max="100" step="any" value="50" aria-label="Where expected gives way to actual"></figure>

    """
  return figures + (pictures.difference == nil ? "" : slider) + "</div>\n"
}

private var style: String {
  """

  :root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif; }
  body { margin: 1.5rem; }
  h1 { font-size: 1.4rem; } h2 { font-size: 1.1rem; margin: 0; }
  h1, h2, pre { overflow-wrap: anywhere; white-space: pre-wrap; }
  label { margin-left: 2rem; }
  section { margin: 1.5rem 0; padding-left: 1rem; border-left: 4px solid #d33; }
  .pictures { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, max(16rem, 22%)), 1fr)); }
  figure { margin: 0; }
  img { display: block; width: 100%; background: repeating-conic-gradient(#999 0 25%, #ccc 0 50%) 0 0 / 16px 16px; }
  .wipe { display: grid; }
  .wipe img { grid-area: 1 / 1; }
  .wipe img + img { clip-path: inset(0 0 0 var(--split, 50%)); }
  input[type=range] { width: 100%; margin: .5rem 0; }
  body:has(#zoom:checked) .pictures { grid-template-columns: 1fr; image-rendering: pixelated; }

  """
}

/// The wipe borrows the first two pictures, so that the page holds each only once.
private var behaviour: String {
  """

  for (const wipe of document.querySelectorAll(".wipe")) {
    const [expected, actual] = wipe.closest(".pictures").querySelectorAll("img");
    wipe.append(expected.cloneNode(), actual.cloneNode());
    wipe.nextElementSibling.addEventListener("input", event => wipe.style.setProperty("--split", event.target.value + "%"));
  }

  """
}
