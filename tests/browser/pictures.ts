// What must hold for any picture, as the browser really draws it.

/** Runs in the page: steps through the frame, and lists labels that overlap, are cut off or are too small. */
export async function faultsAtEveryStep(picture) {
  const root = picture.shadowRoot;
  const scrubber = root.querySelector("input");
  const faults = [];
  for (let step = 0; step <= Number(scrubber.max); step++) {
    scrubber.value = step;
    scrubber.dispatchEvent(new Event("input"));
    await picture.updateComplete;
    const report = (fault) => faults.push(`step ${step}: ${fault}`);
    for (const svg of root.querySelectorAll("figure svg")) {
      const page = svg.getBoundingClientRect();
      const labels = [...svg.querySelectorAll("text")].map((text) => {
        // A line's box is taller than its letters, by an amount that depends on the font.
        const { left, right, top, height } = text.getBoundingClientRect();
        const [middle, size] = [top + height / 2, Number.parseFloat(getComputedStyle(text).fontSize)];
        return { text: text.textContent, left, right, top: middle - size / 2, bottom: middle + size / 2, size };
      });
      labels.forEach((a, nth) => {
        if (a.size < 11) report(`"${a.text}" is too small`);
        if (a.left < page.left || a.right > page.right || a.top < page.top || a.bottom > page.bottom)
          report(`"${a.text}" is cut off`);
        const overlapped = labels
          .slice(0, nth)
          .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
        for (const b of overlapped) report(`"${a.text}" overlaps "${b.text}"`);
      });
    }
    const overflowing = [...root.querySelectorAll(".card, .stage")].filter(
      (part) => part.scrollWidth > part.clientWidth,
    );
    for (const part of overflowing) report(`${part.className} is too wide`);
  }
  return faults;
}
