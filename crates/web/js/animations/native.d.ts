/** Times are on the process's clock. An endless duration or count is null. */
interface AnimationStatus {
  kind: 'script' | 'animation' | 'transition';
  name: string;
  pseudoElement: string | null;
  playState: 'idle' | 'running' | 'paused' | 'finished';
  playbackRate: number;
  startTime: number | null;
  currentTime: number | null;
  progress: number | null;
  currentIteration: number | null;
  delay: number;
  duration: number | null;
  iterations: number | null;
  direction: string;
  fill: string;
  easing: string;
}

type AnimationCommand = string | { seek: number } | { setRate: number } | { setStart: number | null };

interface Native {
  /** Computes the styles of this frame, and tells whether the document has animations to attend to. */
  beginAnimationFrame(document: DomNode): boolean;
  takeAnimationEvents(
    document: DomNode,
  ): [target: DomNode, type: string, name: string, seconds: number, pseudo: string][];
  animationFramesDue(document: DomNode): number[];
  animationTime(): number;
  isValidEasing(easing: string): boolean;

  createAnimation(document: DomNode): number;
  /** Null once the animation's document has gone. */
  animationStatus(id: number): AnimationStatus | null;
  controlAnimation(id: number, command: AnimationCommand): void;
  setAnimationTiming(id: number, timing: object): void;
  setAnimationKeyframes(id: number, target: DomNode | null, pseudo: string | null, keyframes: object[]): void;
  relevantAnimations(node: DomNode, subtree: boolean): [id: number, target: DomNode][];
}
