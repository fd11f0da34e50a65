#!/bin/sh
# Gives the console to the emergency shell.
plymouth quit 2>/dev/null
