// A classic script in the head, so that the theme is set before the first paint.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const wish = () => {
    try {
      return JSON.parse(localStorage.getItem("boardside.theme"));
    } catch {
      return null;
    }
  };
  const apply = () => {
    document.documentElement.dataset.theme = wish() ?? (dark.matches ? "dark" : "light");
  };
  apply();
  dark.addEventListener("change", apply);
  addEventListener("storage", apply);
}
