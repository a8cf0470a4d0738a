# shellcheck shell=bash
# Appium finds the drivers that the package.json in APPIUM_HOME depends on. These two need no phone.
export APPIUM_HOME=$TOOLS/appium
if [ ! -x "$APPIUM_HOME/node_modules/.bin/appium" ]; then
  npm install --prefix "$APPIUM_HOME" --silent --no-audit --no-fund --ignore-scripts --save-exact \
    appium@3.9.0 appium-chromium-driver@3.1.1 @appium/fake-driver@6.2.4
fi
export PATH=$PATH:$APPIUM_HOME/node_modules/.bin
