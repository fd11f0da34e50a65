vitrine: 1
extends: spinner
values:
  title: Example kiosk
  background: "#102040"
  error: "#F87171"
