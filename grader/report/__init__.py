"""Results as HTML, for the service and for pages that are read offline."""
