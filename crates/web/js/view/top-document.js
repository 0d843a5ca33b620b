/** The document of the tab that this realm's document is shown in. */
function topDocument() {
  let { document } = realm;
  for (let frame; (frame = native.frameOwner(document));) document = frame.ownerDocument;
  return document;
}

module.exports = { topDocument };
