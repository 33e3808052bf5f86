// Parses each page, and returns its nodes in document order, its markup and its matches.
(json) => {
  const rowOf = (node, depth) => {
    switch (node.nodeType) {
      case Node.ELEMENT_NODE: {
        const attributes = Array.from(node.attributes, ({ name, value }) => [name, value]);
        return [depth, "element", node.namespaceURI, node.localName, attributes];
      }
      case Node.DOCUMENT_TYPE_NODE:
        return [depth, "doctype", node.name, node.publicId, node.systemId];
      default:
        return [depth, node.nodeName, node.data];
    }
  };

  const rowsOf = (parent, depth, rows) => {
    for (const node of parent.childNodes) {
      rows.push(rowOf(node, depth));
      rowsOf(node instanceof HTMLTemplateElement ? node.content : node, depth + 1, rows);
    }
    return rows;
  };

  const read = ([base64, encoding, selectors]) => {
    const text = new TextDecoder(encoding).decode(Uint8Array.fromBase64(base64));
    const page = new DOMParser().parseFromString(text, "text/html");
    const places = new Map(Array.from(page.querySelectorAll("*"), (node, place) => [node, place]));
    const placesOf = (css) => Array.from(page.querySelectorAll(css), (node) => places.get(node));
    const matches = selectors.map(placesOf);
    return {
      nodes: rowsOf(page, 0, []),
      quirks: page.compatMode === "BackCompat",
      html: page.documentElement.outerHTML,
      matches,
      streamed: matches,
    };
  };

  return JSON.stringify(JSON.parse(json).map(read));
};
