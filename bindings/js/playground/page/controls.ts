// The controls of the settings. Each has its setting's name as its id.

import type { View } from "../jobs/view";
import { rulesOf } from "../model/rules";
import type { Scene } from "../model/scene";
import { parseSetting, SETTING_NAMES, type Settings } from "../model/settings";
import { shown } from "../model/words";
import { element, fitToText, setText } from "./dom";

export function listenToControls(change: (settings: Partial<Settings>) => void): void {
  for (const name of SETTING_NAMES) {
    const control = element(name);
    control.addEventListener("input", () => {
      const setting = parseSetting(name, control.type === "checkbox" ? String(control.checked) : control.value);
      if (setting) change(setting);
    });
    // A number that is no setting is let be while it is typed, and refused when it is left.
    control.addEventListener("change", () => control.reportValidity());
  }
}

/** A slider keeps its reach until a view brings another. */
export function showSettings(scene: Scene, slider: View["slider"]): void {
  const { job, settings } = scene;
  const { scene: ruled, unavailable } = rulesOf(scene);
  const sliderName = job === "melt" ? "time" : "breaches";
  const max = Math.max(slider?.max ?? Number(element(sliderName).max), settings[sliderName]);
  Object.assign(element(sliderName), slider, { max });
  setText(`${sliderName}-shown`, shown(ruled.settings[sliderName]));
  for (const name of SETTING_NAMES) {
    const control = element(name);
    const isBeingTyped = control.type === "number" && control === document.activeElement;
    if (control.type === "checkbox") control.checked = ruled.settings[name] === true;
    else if (!isBeingTyped) control.value = String(name === "connectivity" ? settings[name] : ruled.settings[name]);
    if (control.type === "number") fitToText(control);
    control.disabled = name in unavailable;
  }
  element("room-fields").hidden = job !== "cut" || !ruled.settings.tradeoff;
  setText("unavailable", [...new Set(Object.values(unavailable))].join(" ").trim());
}
