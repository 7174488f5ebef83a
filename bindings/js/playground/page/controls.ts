// The controls of the settings. Each has its setting's name as its id.

import type { View } from "../jobs/view";
import type { Scene } from "../model/scene";
import { parseSetting, SETTING_NAMES, type Settings } from "../model/settings";
import { shown } from "../model/words";
import { element, setText } from "./dom";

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

export function showSettings({ job, settings }: Scene, { slider, unavailable = {} }: View): void {
  const sliderName = job === "melt" ? "time" : "breaches";
  Object.assign(element(sliderName), slider ?? { max: Math.max(settings[sliderName], 8) });
  setText(`${sliderName}-shown`, shown(unavailable[sliderName] ? 0 : settings[sliderName]));
  for (const name of SETTING_NAMES) {
    const control = element(name);
    const isBeingTyped = control.type === "number" && control === document.activeElement;
    if (control.type === "checkbox") control.checked = settings[name] === true && !unavailable[name];
    else if (!isBeingTyped) control.value = String(settings[name]);
    control.disabled = name in unavailable;
  }
  element("reward-field").hidden = job !== "cut" || !element("tradeoff").checked;
  setText("unavailable", [...new Set(Object.values(unavailable))].join(" "));
}
