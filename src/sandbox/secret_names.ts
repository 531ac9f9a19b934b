// The well-known homes of keys, tokens and passwords. Case is ignored, and `*` stands for any text within a name.

/** Files or folders, with all that is in them. `a/b` is `b` directly inside `a`. */
const PLACES = `
  .env*, *.env, .git, .ssh, .gnupg, .password-store, .secrets, .pki, *.pem, *.key,
  share/keyrings, Library/Keychains,
  .aws, .azure, .kube, .oci, .aliyun, .tccli, .bluemix, .databricks*, .snowflake, .snowsql, .terraform.d, .pulumi,
  .config/gcloud, .config/gh, .config/hub, .config/glab-cli, .config/doctl, .config/hcloud, .config/rclone, .config/op,
  .config/sops, .config/stripe, .config/netlify, .config/configstore, .config/github-copilot, .config/ngrok,
  Roaming/gcloud, Roaming/GitHub CLI, Microsoft/Credentials, Microsoft/Protect, Microsoft/UserSecrets,
  .microsoft/usersecrets, .fly, .cloudflared, com.vercel.cli, .wrangler/config,
  .mozilla, .thunderbird, Firefox/Profiles, Thunderbird/Profiles, .config/google-chrome*, .config/chromium,
  .config/microsoft-edge*, .config/vivaldi, .config/opera, BraveSoftware, Opera Software, Chrome/User Data,
  Edge/User Data, Library/Cookies, .mcp-auth`;

/** Files alone, since a folder such as `credentials` is as likely to hold source code. */
const FILES = `
  id_rsa, id_dsa, id_ecdsa, id_ed25519, id_ecdsa_sk, id_ed25519_sk, ssh_host_*_key, secring.gpg,
  *.ppk, *.p8, *.p12, *.pfx, *.jks, *.keystore, *.keytab, *.kdbx, *.kdb, *.keychain, *.keychain-db, *.ovpn, wallet.dat,
  .npmrc, .yarnrc, .yarnrc.yml, .netrc, .netrc.gpg, _netrc, .authinfo*, .pypirc, .git-credentials, .gitcookies, .htpasswd,
  .pgpass, pgpass.conf, .pg_service.conf, .my.cnf, .mylogin.cnf, .dbt/profiles.yml, .s3cfg, .boto, .passwd-s3fs,
  .dockercfg, .docker/config.json, containers/auth.json, kubeconfig, *.kubeconfig, kubeconfig.yaml, kubeconfig.yml,
  .vault-token, .vault_pass*, .terraformrc, terraform.rc, *.tfstate, *.tfstate.backup, *.tfvars, *.tfvars.json,
  rclone.conf, .dev.vars*, .flaskenv, .sentryclirc, .m2/settings*.xml, .gradle/gradle.properties, .bundle/config,
  composer/auth.json, .composer/auth.json, huggingface/token, .huggingface/token, huggingface/stored_tokens,
  .msmtprc, .fetchmailrc, .smbcredentials, .davfs2/secrets, .ansible_vault*, .mongorc.js,
  .mongoshrc.js, .odbc.ini, .hgrc, .jfrog/*.conf*, .modal.toml, .railway/config.json,
  .supabase/access-token, .circleci/cli.yml, .nuget/NuGet.Config, NuGet/NuGet.Config, pypoetry/auth.toml,
  local.settings.json, sftp.json, sftp-config.json, .ftpconfig, sitemanager.xml, recentservers.xml, WinSCP.ini,
  passwords.csv, passwords.txt, * Passwords.csv, bitwarden_export_*, *.1pux, *.1pif, *.agekey,
  kaggle.json, wp-config.php, *.publishsettings, etc/shadow,
  credentials, .credentials, credentials.json, .credentials.json, credentials.toml, credentials.yml, credentials.yaml,
  credentials.xml, credentials.ini, credentials.csv, credentials.db, credentials.tfrc.json, *_credentials.json,
  *-credentials.json, *_credentials.csv, *accessKeys.csv, rootkey.csv, client_secret*.json, service-account.json,
  service_account.json, serviceAccountKey.json, token.json, token.pickle, accessTokens.json, access_tokens.db,
  secrets.json, secrets.yml, secrets.yaml, secrets.toml,
  .*_history, .histfile, fish_history, ConsoleHost_history.txt,
  Login Data*, Web Data, Web Data-*, Local State, Cookies, Cookies-journal, Cookies-wal, cookies.sqlite*, cookies.txt,
  *.binarycookies, logins.json, logins-backup.json, signons.sqlite, key3.db, key4.db,
  .mcp.json, mcp.json, mcp_config.json, mcp-config.json, *mcp_settings.json, claude_desktop_config.json, .claude.json*,
  .claude/settings*.json, .codex/auth.json, .codex/config.toml, .gemini/settings.json, oauth_creds.json,
  mcp-oauth-tokens.json, opencode.json, opencode.jsonc, opencode/auth.json, opencode/mcp-auth.json,
  .continue/config.*, .aider.conf.yml, zed/settings.json, .zed/settings.json, goose/config.yaml, state.vscdb*`;

/** What editors and people add to the name of a copy. */
const COPY = String.raw`(~|[._-](bak|backup|old|orig|save|copy))?`;

function matcher(list: string): (folder: string, name: string) => boolean {
  const names = list.trim().split(/,\s+/).map((name) => name.replaceAll(".", "\\.").replaceAll("*", "[^/]*"));
  const pattern = new RegExp(`/(${names.join("|")})${COPY}$`, "i");
  return (folder, name) => pattern.test(`/${folder}/${name}`);
}

/** Each takes a name, after that of the folder which holds it. */
export const isSecretPlace = matcher(PLACES);
export const isSecretFileName = matcher(FILES);
