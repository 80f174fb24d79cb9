// Added to simcord's script.

// Count down. Its page writes "in 15 seconds" only once.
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

// Keep the newest message in view, unless the member has scrolled by hand since they last played.
{
  const channel = document.getElementById("channel-timeline");
  let following = true;
  let shown;
  for (const scroll of ["wheel", "touchmove"]) channel.addEventListener(scroll, () => { following = false; });
  // A click on the channel itself is on its scroll bar.
  channel.addEventListener("pointerdown", (event) => { following = event.target !== channel; });
  for (const play of ["input", "change"]) document.addEventListener(play, () => { following = true; });
  setInterval(() => {
    const newest = document.getElementById("channel-message-list").lastElementChild;
    if (newest === shown || !window.simcordPreview.ready) return;
    shown = newest;
    if (following) channel.scrollTop = channel.scrollHeight;
  }, 100);
}
