// Runs inside a flame graph after its own script, and leaves what it saw in an attribute.
const named = (name) => boxes.find((box) => box.name.startsWith(name));
const pixels = (name) => named(name).rect.getBoundingClientRect().width;
const percent = (name) => Math.round((100 * pixels(name)) / pixels("all"));
const seen = [`light ${percent("light")}`];
named("light").group.dispatchEvent(new MouseEvent("click"));
seen.push(`zoomed ${percent("light")}`, `heavy ${percent("heavy")}`);
input.value = "LEAF|heavy";
input.dispatchEvent(new Event("input"));
seen.push(matched.textContent);
dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
seen.push(`reset ${percent("light")}`, `hostile ${percent("</text></script>]]>")}`);
seen.push(`hacked ${window.hacked}`);
picture.setAttribute("data-seen", seen.join(", "));
