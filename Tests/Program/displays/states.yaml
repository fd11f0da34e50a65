# One plain colour for each state.
vitrine: 1
states: [booting, updating, failed, ready]
values: {message: ""}
backgroundColor: {value: $state, cases: {failed: "#FF00FF", ready: "#00FF00", default: "#0000FF"}}
