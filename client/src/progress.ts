import * as vscode from "vscode";

/** VS Code drops every notification after the third within 800 ms, so a flash of progress could hide the result. */
const QUIET_MS = 1000;

/** `done` runs from 0 to 1. */
export type ReportProgress = (message: string, done: number) => void;

/** Runs a job, and shows a notification with a Cancel button only if the job turns out to be slow. */
export async function withSlowProgress<Result>(
  title: string,
  job: (token: vscode.CancellationToken, report: ReportProgress) => Promise<Result>,
): Promise<Result> {
  const cancellation = new vscode.CancellationTokenSource();
  let latest = { message: "", done: 0 };
  let draw: (() => void) | undefined;
  const running = job(cancellation.token, (message, done) => {
    latest = { message, done };
    draw?.();
  });

  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  const timer = setTimeout(() => {
    void vscode.window.withProgress(options, (progress, token) => {
      token.onCancellationRequested(() => cancellation.cancel());
      let drawn = 0;
      draw = (): void => {
        progress.report({ message: latest.message, increment: 100 * (latest.done - drawn) });
        drawn = latest.done;
      };
      draw();
      return Promise.allSettled([running]);
    });
  }, QUIET_MS);

  try {
    return await running;
  } finally {
    clearTimeout(timer);
    cancellation.dispose();
  }
}
