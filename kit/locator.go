package kit

import "assay/kit/client"

// A Locator says which element is meant. One that matches several visible
// elements fails an action: narrow it with its methods In and At.
type Locator = client.Locator

// CSS finds by a CSS selector.
func CSS(selector string) Locator { return client.CSS(selector) }

// XPath finds by an XPath expression.
func XPath(path string) Locator { return client.XPath(path) }

// ID finds by the id attribute, or a device's resource id.
func ID(id string) Locator { return client.ID(id) }

// Name finds by the name attribute.
func Name(name string) Locator { return client.Name(name) }

// Text finds by what an element shows.
func Text(text string) Locator { return client.Text(text) }

// Label finds a field by its label, ARIA label or placeholder, or a device's accessibility id.
func Label(text string) Locator { return client.Label(text) }
