"use strict";

{
  const button = document.getElementById("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => button.getAttribute("aria-pressed") === "true";
  const choose = (dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.setAttribute("aria-pressed", dark);
  };
  choose(system.matches);
  system.addEventListener("change", () => choose(system.matches));
  button.addEventListener("click", () => choose(!isDark()));

  // Paper cannot be clicked, so folded tables open for printing.
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll("main details:not([open])")];
    for (const details of opened) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of opened) details.open = false;
  });
}
