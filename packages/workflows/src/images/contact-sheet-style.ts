export const STYLE = `
:root { color-scheme: light dark; --page: #f5f4f1; --card: #fff; --well: #e9e7e2; --ink: #1d1c1a; --faint: #67635c; --bad: #a8321f; }
@media (prefers-color-scheme: dark) {
  :root { --page: #151515; --card: #212121; --well: #2c2c2c; --ink: #eeece8; --faint: #a5a19a; --bad: #ff9784; }
}
* { box-sizing: border-box; margin: 0; }
body { max-width: 110rem; margin: auto; padding: clamp(1rem, 4vw, 3rem); background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { max-width: 60rem; font-size: 1.6rem; line-height: 1.25; letter-spacing: -0.01em; }
header p { margin: 0.4rem 0 1.75rem; color: var(--faint); }
main { display: grid; gap: 1.25rem; grid-template-columns: repeat(auto-fill, minmax(min(16rem, 100%), 1fr)); }
figure { display: flex; flex-direction: column; overflow: hidden; border-radius: 10px; background: var(--card);
  box-shadow: 0 1px 3px #0002; }
figure:hover, figure:focus-within { box-shadow: 0 4px 16px #0004; }
.frame { width: 100%; aspect-ratio: var(--shape); min-height: 7rem; max-height: 32rem; background: var(--well); outline-offset: -2px; }
img { display: block; width: 100%; height: 100%; object-fit: contain; }
div.frame { display: grid; align-content: safe center; gap: 0.25rem; overflow: auto; padding: 1rem; color: var(--faint);
  font-size: 0.85rem; text-align: center; }
strong { color: var(--ink); font-size: 1rem; }
.failed strong, .unknown strong { color: var(--bad); }
figcaption { display: grid; flex: 1; align-content: space-between; gap: 0.6rem; padding: 0.8rem 0.9rem; }
figcaption p { max-height: 5.8em; overflow: auto; white-space: pre-wrap; }
small { display: flex; justify-content: space-between; color: var(--faint); font-variant-numeric: tabular-nums; }
`;
