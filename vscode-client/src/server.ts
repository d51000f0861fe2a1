import * as vscode from 'vscode';
import {
  DidChangeConfigurationNotification,
  type Executable,
  LanguageClient,
  MessageType,
  type RequestType,
  ShowMessageNotification,
  State,
} from 'vscode-languageclient/node';
import { courtesy } from './courtesy';
import { findJava, NoJava } from './java';
import { documentSelector } from './languages';
import * as protocol from './protocol';
import { plain } from './text';

export type Condition = protocol.Status | 'starting' | 'stopped';

export const isIdle = (condition: Condition): boolean =>
  typeof condition === 'object' && condition.pending === 0;

/** The bundled language server, across restarts. */
export class Server {
  readonly log = vscode.window.createOutputChannel('Coppice', { log: true });
  private readonly changes = new vscode.EventEmitter<Condition>();
  readonly onDidChange = this.changes.event;
  condition: Condition = 'starting';
  /** Each start waits for the one before it. Never rejects. */
  private client = Promise.resolve<LanguageClient | undefined>(undefined);

  constructor(private readonly home: string) {}

  restart(): void {
    this.client = this.stop()
      .then(() => this.start())
      .catch((error: unknown) => {
        this.become('stopped');
        this.log.error(String(error));
        if (error instanceof NoJava) void offerJava(error.message);
        return undefined;
      });
  }

  async stop(): Promise<void> {
    await (await this.client)?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  async reconfigure(): Promise<void> {
    await (
      await this.client
    )?.sendNotification(DidChangeConfigurationNotification.type, {
      settings: { coppice: serverSettings() },
    });
  }

  async ask<Params, Result>(
    type: RequestType<Params, Result, unknown>,
    params: Params,
  ): Promise<Result> {
    const client = await this.client;
    if (!client) throw new Error('Coppice is not running. Its log says why.');
    return client.sendRequest<Result>(type.method, params);
  }

  private async start(): Promise<LanguageClient> {
    this.become('starting');
    // This setting's scope is "machine", so no workspace can choose what runs.
    const java = await findJava(settings().get('javaHome', ''));
    this.log.info(`Starting with ${java}`);
    const client = new LanguageClient('coppice', 'Coppice', this.launcher(java), {
      documentSelector: [...documentSelector, { scheme: 'file', pattern: '**/.coppice.json' }],
      outputChannel: this.log,
      initializationOptions: () => ({
        ...serverSettings(),
        statusNotifications: true,
      }),
      // The status item shows the progress.
      middleware: { ...courtesy, handleWorkDoneProgress: () => undefined },
    });
    client.onNotification(protocol.didChangeStatus, (status) => this.become(status));
    client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      const isProblem = type === MessageType.Error || type === MessageType.Warning;
      void vscode.window[isProblem ? 'showWarningMessage' : 'showInformationMessage'](
        plain(message),
      );
    });
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) this.become('stopped');
      if (newState === State.Starting) this.become('starting');
    });
    await client.start();
    return client;
  }

  private launcher(java: string): Executable {
    const options = { cwd: this.home, env: { ...process.env, COPPICE_JAVA: java } };
    return process.platform === 'win32'
      ? { command: 'cmd.exe', args: ['/d', '/c', 'bin\\coppice.cmd', 'lsp'], options }
      : { command: '/bin/sh', args: ['bin/coppice', 'lsp'], options };
  }

  private become(condition: Condition): void {
    this.condition = condition;
    this.changes.fire(condition);
  }
}

const settings = () => vscode.workspace.getConfiguration('coppice');

const serverSettings = () => ({
  jobs: settings().get('jobs'),
  maxFileSizeMB: settings().get('maxFileSizeMB'),
});

async function offerJava(problem: string): Promise<void> {
  const commands: Record<string, [string, ...unknown[]]> = {
    'Download Java': ['vscode.open', vscode.Uri.parse('https://adoptium.net/')],
    'Open Setting': ['workbench.action.openSettings', 'coppice.javaHome'],
    'Try Again': ['coppice.restart'],
  };
  const choice = await vscode.window.showErrorMessage(problem, ...Object.keys(commands));
  const command = commands[choice ?? ''];
  if (command) await vscode.commands.executeCommand(...command);
}
