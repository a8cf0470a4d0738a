<?xml version="1.0" encoding="UTF-8"?>
<app>
  <MockWindow id="checkout" visible="true">
    <MockInputField id="amount" value="1" visible="true" enabled="true"/>
    <MockButton id="pay" text="Pay" visible="true" enabled="true"/>
    <MockSpinner id="spinner" visible="false"/>
  </MockWindow>
</app>
