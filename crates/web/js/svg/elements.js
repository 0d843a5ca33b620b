// The interface of each SVG element: https://svgwg.org/svg2-draft/idl.html
const { expose, partial } = require('../core/idl.js');
const { SVGElement, SVGGeometryElement, SVGGraphicsElement, animatedString } = require('./element.js');

class SVGSVGElement extends SVGGraphicsElement {
  /** @param {string} id */
  getElementById(id) {
    return native.elementsByTagName(this, '*').find((element) => element.id === `${id}`) ?? null;
  }
}

class SVGAElement extends SVGGraphicsElement {}
class SVGDefsElement extends SVGGraphicsElement {}
class SVGForeignObjectElement extends SVGGraphicsElement {}
class SVGGElement extends SVGGraphicsElement {}
class SVGImageElement extends SVGGraphicsElement {}
class SVGSwitchElement extends SVGGraphicsElement {}
class SVGUseElement extends SVGGraphicsElement {}
class SVGTextContentElement extends SVGGraphicsElement {}

class SVGCircleElement extends SVGGeometryElement {}
class SVGEllipseElement extends SVGGeometryElement {}
class SVGLineElement extends SVGGeometryElement {}
class SVGPathElement extends SVGGeometryElement {}
class SVGPolygonElement extends SVGGeometryElement {}
class SVGPolylineElement extends SVGGeometryElement {}
class SVGRectElement extends SVGGeometryElement {}

class SVGTextPathElement extends SVGTextContentElement {}
class SVGTextPositioningElement extends SVGTextContentElement {}

class SVGTextElement extends SVGTextPositioningElement {}
class SVGTSpanElement extends SVGTextPositioningElement {}

class SVGAnimationElement extends SVGElement {}
class SVGClipPathElement extends SVGElement {}
class SVGComponentTransferFunctionElement extends SVGElement {}
class SVGDescElement extends SVGElement {}
class SVGFilterElement extends SVGElement {}
class SVGGradientElement extends SVGElement {}
class SVGMarkerElement extends SVGElement {}
class SVGMaskElement extends SVGElement {}
class SVGMetadataElement extends SVGElement {}
class SVGMPathElement extends SVGElement {}
class SVGPatternElement extends SVGElement {}
class SVGScriptElement extends SVGElement {}
class SVGStopElement extends SVGElement {}
class SVGStyleElement extends SVGElement {}
class SVGSymbolElement extends SVGElement {}
class SVGTitleElement extends SVGElement {}
class SVGViewElement extends SVGElement {}

class SVGLinearGradientElement extends SVGGradientElement {}
class SVGRadialGradientElement extends SVGGradientElement {}

class SVGAnimateElement extends SVGAnimationElement {}
class SVGAnimateMotionElement extends SVGAnimationElement {}
class SVGAnimateTransformElement extends SVGAnimationElement {}
class SVGSetElement extends SVGAnimationElement {}

class SVGFEBlendElement extends SVGElement {}
class SVGFEColorMatrixElement extends SVGElement {}
class SVGFEComponentTransferElement extends SVGElement {}
class SVGFECompositeElement extends SVGElement {}
class SVGFEConvolveMatrixElement extends SVGElement {}
class SVGFEDiffuseLightingElement extends SVGElement {}
class SVGFEDisplacementMapElement extends SVGElement {}
class SVGFEDistantLightElement extends SVGElement {}
class SVGFEDropShadowElement extends SVGElement {}
class SVGFEFloodElement extends SVGElement {}
class SVGFEGaussianBlurElement extends SVGElement {}
class SVGFEImageElement extends SVGElement {}
class SVGFEMergeElement extends SVGElement {}
class SVGFEMergeNodeElement extends SVGElement {}
class SVGFEMorphologyElement extends SVGElement {}
class SVGFEOffsetElement extends SVGElement {}
class SVGFEPointLightElement extends SVGElement {}
class SVGFESpecularLightingElement extends SVGElement {}
class SVGFESpotLightElement extends SVGElement {}
class SVGFETileElement extends SVGElement {}
class SVGFETurbulenceElement extends SVGElement {}

class SVGFEFuncAElement extends SVGComponentTransferFunctionElement {}
class SVGFEFuncBElement extends SVGComponentTransferFunctionElement {}
class SVGFEFuncGElement extends SVGComponentTransferFunctionElement {}
class SVGFEFuncRElement extends SVGComponentTransferFunctionElement {}

expose({
  SVGSVGElement,
  SVGAElement,
  SVGDefsElement,
  SVGForeignObjectElement,
  SVGGElement,
  SVGImageElement,
  SVGSwitchElement,
  SVGUseElement,
  SVGTextContentElement,
  SVGCircleElement,
  SVGEllipseElement,
  SVGLineElement,
  SVGPathElement,
  SVGPolygonElement,
  SVGPolylineElement,
  SVGRectElement,
  SVGTextPathElement,
  SVGTextPositioningElement,
  SVGTextElement,
  SVGTSpanElement,
  SVGAnimationElement,
  SVGClipPathElement,
  SVGComponentTransferFunctionElement,
  SVGDescElement,
  SVGFilterElement,
  SVGGradientElement,
  SVGMarkerElement,
  SVGMaskElement,
  SVGMetadataElement,
  SVGMPathElement,
  SVGPatternElement,
  SVGScriptElement,
  SVGStopElement,
  SVGStyleElement,
  SVGSymbolElement,
  SVGTitleElement,
  SVGViewElement,
  SVGLinearGradientElement,
  SVGRadialGradientElement,
  SVGAnimateElement,
  SVGAnimateMotionElement,
  SVGAnimateTransformElement,
  SVGSetElement,
  SVGFEBlendElement,
  SVGFEColorMatrixElement,
  SVGFEComponentTransferElement,
  SVGFECompositeElement,
  SVGFEConvolveMatrixElement,
  SVGFEDiffuseLightingElement,
  SVGFEDisplacementMapElement,
  SVGFEDistantLightElement,
  SVGFEDropShadowElement,
  SVGFEFloodElement,
  SVGFEGaussianBlurElement,
  SVGFEImageElement,
  SVGFEMergeElement,
  SVGFEMergeNodeElement,
  SVGFEMorphologyElement,
  SVGFEOffsetElement,
  SVGFEPointLightElement,
  SVGFESpecularLightingElement,
  SVGFESpotLightElement,
  SVGFETileElement,
  SVGFETurbulenceElement,
  SVGFEFuncAElement,
  SVGFEFuncBElement,
  SVGFEFuncGElement,
  SVGFEFuncRElement,
});

partial(
  ['SVGAElement', 'SVGUseElement', 'SVGImageElement', 'SVGTextPathElement', 'SVGGradientElement', 'SVGPatternElement'],
  {
    get href() {
      return animatedString(this, 'href');
    },
  },
);

partial('SVGAElement', {
  get target() {
    return animatedString(this, 'target');
  },
});
