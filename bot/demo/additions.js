// Added to simcord's script. Its page writes "in 15 seconds" once, where Discord counts down.
setInterval(() => {
  const relative = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  for (const time of document.querySelectorAll(".message-content time")) {
    const seconds = Math.round((Date.parse(time.dateTime) - Date.now()) / 1000);
    if (!/^in | ago$|^now$/.test(time.textContent) || Math.abs(seconds) >= 3600) continue;
    const text = Math.abs(seconds) < 60
      ? relative.format(seconds, "second")
      : relative.format(Math.round(seconds / 60), "minute");
    if (time.textContent !== text) time.textContent = text;
  }
}, 250);
