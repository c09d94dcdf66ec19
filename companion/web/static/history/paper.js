// The score sheet is plain HTML. This only brings the phone's own time zone, printing and the way back.

const { lang } = document.documentElement;
const locale = navigator.languages.find((tag) => /^(\w+)-[A-Z]{2}$/.exec(tag)?.[1] === lang) ?? lang;
for (const time of document.querySelectorAll("time"))
  time.textContent = new Date(time.dateTime).toLocaleString(locale, { dateStyle: "long", timeStyle: "short" });

document.getElementById("print")?.addEventListener("click", () => print());

document.getElementById("back")?.addEventListener("click", (event) => {
  if (!document.referrer.startsWith(location.origin) || history.length < 2) return;
  event.preventDefault();
  history.back();
});
