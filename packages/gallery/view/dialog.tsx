import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const MARGIN = 8;
const [LEAST_HEIGHT, MOST_HEIGHT] = [440, 900];

interface Props {
  label: string;
  onClose(): void;
  children: ComponentChildren;
}

/**
 * A modal dialog over the part of the page that is on screen. A host makes its frame as tall as the view and scrolls
 * it with the chat, so the middle of the viewport, where a dialog would go, may be far out of sight.
 */
export function Dialog({ label, onClose, children }: Props): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [dialog, { body }] = [ref.current, document];
    if (!dialog) return undefined;
    // A view that is too short for it grows, and the host's frame with it.
    body.style.minHeight = `max(100vh, ${LEAST_HEIGHT + 2 * MARGIN}px)`;
    const observer = new IntersectionObserver(([entry]) => {
      observer.disconnect();
      const { top = 0, height: visible = 0 } = entry?.intersectionRect ?? {};
      const height = Math.min(Math.max(visible - 2 * MARGIN, LEAST_HEIGHT), MOST_HEIGHT);
      const centred = scrollY + top + Math.max(MARGIN, (visible - height) / 2);
      dialog.style.top = `${Math.min(centred, body.offsetHeight - height - MARGIN)}px`;
      dialog.style.height = `${height}px`;
      dialog.showModal();
      dialog.focus({ preventScroll: true });
      dialog.scrollIntoView({ block: "nearest" });
    });
    observer.observe(body);
    return () => {
      observer.disconnect();
      body.style.minHeight = "";
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a click on the backdrop does what Escape does natively.
    <dialog
      ref={ref}
      aria-label={label}
      tabIndex={-1}
      onClose={onClose}
      onClick={({ target }) => target === ref.current && ref.current?.close()}
    >
      <div>{children}</div>
    </dialog>
  );
}

/** Closing it natively gives the focus back to what opened it. */
export function closeDialog(): void {
  document.querySelector("dialog")?.close();
}
