interface Native {
  /** The `type` of an input; null for any other node. */
  inputType(node: DomNode): string | null;
  formOwner(control: DomNode): DomNode | null;
  /** The controls that a form owns, or that a fieldset holds, in tree order. */
  listedElements(group: DomNode): DomNode[];
  /** The members of `form.elements` with this id or name. */
  namedControls(form: DomNode, name: string): DomNode[];
  labeledControl(label: DomNode): DomNode | null;
  labelsOf(control: DomNode): DomNode[];
  /** Includes the radio button itself. */
  radioGroup(radio: DomNode): DomNode[];
  hasRequiredRadio(radio: DomNode): boolean;
  lacksRequiredRadio(radio: DomNode): boolean;
  optionsOf(select: DomNode): DomNode[];
  selectedOptions(select: DomNode): DomNode[];
  selectedIndex(select: DomNode): number;
  firstEnabledOption(select: DomNode): DomNode | null;
  willValidate(control: DomNode): boolean;
  /** Sets the states behind `:valid`, `:user-invalid`, `:in-range` and so on, and those of its form and fieldsets. */
  setValidity(control: DomNode, invalid: boolean, interacted: boolean, outOfRange: boolean): void;
  refreshGroupValidity(group: DomNode): void;
}
