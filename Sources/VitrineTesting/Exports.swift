// A test that names a widget type of its own needs no further import.

@_exported import struct VitrineScene.WidgetKey
@_exported import struct VitrineScene.WidgetType
