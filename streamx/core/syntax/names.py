"""Tag names as strings and as integers, and the case that SVG and MathML give to names."""

from streamx.core.syntax import tags

IDS: dict[str, int] = {
    name.lower().replace("_", "-"): value
    for name, value in vars(tags).items()
    if name.isupper() and tags.UNKNOWN < value < tags.COUNT
}
NAMES: list[str] = ["", *sorted(IDS, key=IDS.__getitem__)]

HTML_NAMESPACE = "http://www.w3.org/1999/xhtml"
# In the order of the arena's flags.
NAMESPACES = [HTML_NAMESPACE, "http://www.w3.org/2000/svg", "http://www.w3.org/1998/Math/MathML"]

_ASCII_LOWER = {upper: upper + 32 for upper in range(ord("A"), ord("Z") + 1)}


def ascii_lower(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_ASCII_LOWER)


def _by_lower_case(spellings: str) -> dict[str, str]:
    return {name.lower(): name for name in spellings.split()}


# https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign
SVG_TAGS = _by_lower_case("""
    altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform clipPath feBlend
    feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting
    feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
    feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight
    feSpecularLighting feSpotLight feTile feTurbulence foreignObject glyphRef linearGradient
    radialGradient textPath
""")

# https://html.spec.whatwg.org/multipage/parsing.html#adjust-svg-attributes
SVG_ATTRIBUTES = _by_lower_case("""
    attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits diffuseConstant
    edgeMode filterUnits glyphRef gradientTransform gradientUnits kernelMatrix kernelUnitLength
    keyPoints keySplines keyTimes lengthAdjust limitingConeAngle markerHeight markerUnits
    markerWidth maskContentUnits maskUnits numOctaves pathLength patternContentUnits
    patternTransform patternUnits pointsAtX pointsAtY pointsAtZ preserveAlpha preserveAspectRatio
    primitiveUnits refX refY repeatCount repeatDur requiredExtensions requiredFeatures
    specularConstant specularExponent spreadMethod startOffset stdDeviation stitchTiles
    surfaceScale systemLanguage tableValues targetX targetY textLength viewBox viewTarget
    xChannelSelector yChannelSelector zoomAndPan
""")

MATHML_ATTRIBUTES = _by_lower_case("definitionURL")
