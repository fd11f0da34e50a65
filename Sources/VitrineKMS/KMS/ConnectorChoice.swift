import VitrineDisplay

/// A connector and its properties, as one scan found them.
struct ConnectorReading {
  let connector: Connector
  let properties: [String: ObjectProperty]
  /// Whether a screen is surely there: it is built in, it has an EDID, or a person has said so. Many ports claim to be
  /// connected because they cannot tell.
  let isCertain: Bool

  init(connector: Connector, properties: [String: ObjectProperty], options: DisplayOptions) {
    self.connector = connector
    self.properties = properties
    isCertain =
      connector.isBuiltIn || properties["EDID"]?.value ?? 0 != 0 || connector.modes.contains { $0.isUserDefined }
      || options.names(connector)
  }
}

/// Which of a card's connectors to drive.
struct ConnectorChoice {
  private(set) var chosen: [ConnectorReading] = []
  private(set) var passedOver: [(connector: Connector, reason: String)] = []
  /// Whether the options allow any connector, plugged in or not. A card that has none yet may get some.
  let wantsCard: Bool

  init(among readings: [ConnectorReading], options: DisplayOptions) {
    var allowed: [ConnectorReading] = []
    for reading in readings {
      let connector = reading.connector
      let isNamed = options.names(connector)
      if options.excludedConnectors.names(connector) || !(isNamed || options.connectors.isEmpty) {
        passedOver.append((connector, "not chosen by the options"))
      } else if reading.properties["non-desktop"]?.value == 1 && !isNamed {
        passedOver.append((connector, "it is a headset or the like"))
      } else {
        allowed.append(reading)
      }
    }
    wantsCard = !allowed.isEmpty || readings.isEmpty

    // Analogue outputs cannot tell whether anything is plugged in, so they serve only when nothing else does.
    let anyIsConnected = allowed.contains { $0.connector.status == .connected }
    for reading in allowed {
      let connector = reading.connector
      let takesUnknown = !anyIsConnected || connector.isBuiltIn || options.connectors.names(connector)
      let isPluggedIn = connector.status == .connected || (connector.status == .unknown && takesUnknown)
      if options.forcedConnectors.names(connector) || (isPluggedIn && !connector.modes.isEmpty) {
        chosen.append(reading)
      } else {
        passedOver.append((connector, isPluggedIn ? "it lists no modes" : "nothing is plugged in"))
      }
    }
  }
}

extension DisplayOptions {
  /// Whether the connector is asked for by name.
  fileprivate func names(_ connector: Connector) -> Bool {
    connectors.names(connector) || forcedConnectors.names(connector)
  }
}

extension [String] {
  /// Whether the connector is among these names, in either case.
  func names(_ connector: Connector) -> Bool { contains { $0.lowercased() == connector.name.lowercased() } }
}
