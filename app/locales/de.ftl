## Shared

verbatim = { $text }
duration_seconds =
    { $count ->
        [one] 1 Sekunde
       *[other] { $count } Sekunden
    }
duration_minutes =
    { $count ->
        [one] 1 Minute
       *[other] { $count } Minuten
    }
duration_hours =
    { $count ->
        [one] 1 Stunde
       *[other] { $count } Stunden
    }
# Only ever follows "ago" or "in".
duration_days =
    { $count ->
        [one] 1 Tag
       *[other] { $count } Tagen
    }
ago = vor { $time }
just_now = gerade eben
nothing = keine Angabe
save = Speichern
saved = Gespeichert.
search = Suchen
close = Schließen
next_page = Nächste Seite
back_home = Zur Startseite von Countersign
offline = Der Server war nicht erreichbar. Prüfe deine Verbindung und versuch es noch einmal.
heading_not_found = Nicht gefunden
heading_forbidden = Nicht erlaubt
heading_failed = Das hat nicht geklappt
yes = Ja
no = Nein
# When something expires.
never = nie
in_time = in { $time }
# In a filter: no restriction.
any = Alle
export = Exportieren
rename = Umbenennen
revoke = Widerrufen
revealed_once = Bitte jetzt kopieren. Das wird nur dieses eine Mal angezeigt.
revealed_and_mailed = Eine E-Mail mit diesem Link ist unterwegs. Du kannst ihn auch selbst weitergeben. Er wird nur dieses eine Mal angezeigt.
heading_unavailable = Gerade nicht verfügbar
unknown_name = „{ $name }“ gibt es nicht.
unknown_name_like = „{ $name }“ gibt es nicht. Meintest du „{ $suggestion }“?
unknown_name_among = „{ $name }“ gibt es nicht. Zur Auswahl stehen: { $known }.
for_example = Zum Beispiel: { $example }
optional_field = { $name } (optional)
dismiss = Ausblenden
cancel = Abbrechen
remove_entry = Entfernen
two_sentences = { $first } { $second }
and_more = und { $count } weitere
local_only_remedy = So öffnest du ihn für Handys
revealed_secret = Mit diesem Secret werden die Anfragen signiert. Bitte jetzt kopieren. Es wird nur dieses eine Mal angezeigt.

## Fields

field_address = Adresse
field_audience = Wer sie öffnen darf
field_current_password = Aktuelles Passwort
field_email = E-Mail
field_homepage = Website
field_key = API-Schlüssel für OpenRouter
field_language = Sprache
field_model = Modell
field_name = Name
field_needs = Läuft mit
field_new_password = Neues Passwort
field_password = Passwort
field_program = App
field_state = Status
field_term = Laufzeit
field_user = Benutzername
field_version = Version
field_view = Ansicht
field_your_name = Dein Name
field_expires = Läuft ab
field_role = Rolle
field_may = Was erlaubt ist
field_your_password = Dein Passwort
field_reason = Begründung
field_why = Grund für diese Änderung
field_caller = Aufrufer
field_job = Vorgang
field_source = Quelle
field_writable = Darf dort schreiben
field_host = Host
field_folder = Ordner auf dem Server
field_type = Typ
field_function = Funktion
field_arguments = Argumente, als JSON
field_origin = Auslöser des Vorgangs
field_called_before = Nachdem der Vorgang Folgendes aufgerufen hat
field_condition = Bedingung (optional)
field_decision = Entscheidung
field_rule_reason = Begründung, wie der Aufrufer sie erhält
field_mode = Modus
field_new_number = Neue Nummer
field_preset = Vorlage
field_yaml = Eine Richtlinie in YAML
field_why_it_asks = Grund der Nachfrage
field_reason_for_caller = Begründung für den Aufrufer (optional)
field_only_plugins = Nur diese Plugins (optional)
field_data = Ihre Daten
change_allowance_end = Vor { $function } wieder fragen
change_connection_renew = Zugangsdaten der Verbindung { $name } ersetzen

## Navigation

main_navigation = Hauptmenü
skip_to_content = Zum Inhalt springen
nav_home = Startseite
nav_apps = Apps
nav_catalog = Katalog
nav_audit = Änderungsprotokoll
nav_settings = Einstellungen
nav_account = Mein Konto
sign_out = Abmelden
switch_workspace = Arbeitsbereich wechseln
personal_workspace = Persönlich
new_team = Neues Team
create_team = Team erstellen
nav_approvals = Freigaben
nav_manual = Handbuch
nav_server = Server
new_team_lead = Ein Team hat eigene Mitglieder und Apps, einen eigenen Schlüssel und ein eigenes Änderungsprotokoll.
nav_plugins = Plugins
nav_policy = Richtlinie
nav_jobs = Vorgänge
demo_notice = Dies ist eine Demo mit Beispieldaten. Alles wird gelöscht, wenn die Demo endet.
menu = Menü

## First start and sign-in

first_run_title = Willkommen
first_run_lead = Erstelle das erste Konto. Damit verwaltest du diesen Server.
password_hint = Mindestens 8 Zeichen.
purpose = Für wen ist der Server?
purpose_person = Nur für mich
purpose_person_hint = Ein Arbeitsbereich, in der einfachen Ansicht.
purpose_household = Für einen Haushalt
purpose_household_hint = Ein Team für die Familie, in der einfachen Ansicht.
purpose_company = Für eine Firma
purpose_company_hint = Ein Team für alle, mit denen du arbeitest, in der ausführlichen Ansicht.
create_account = Konto erstellen
team_household = Haushalt
team_company = Firma
sign_in = Anmelden
sign_in_unclaimed = Dieser Server hat noch keinen Admin. Öffne den Link, den er beim Start ausgegeben hat.
forgot_password = Passwort vergessen?
send_reset_link = Link anfordern
reset_sent = Falls es ein Konto mit dieser Adresse gibt, ist eine E-Mail mit einem Link unterwegs. Er gilt eine Stunde.
reset_no_mail = Dieser Server verschickt keine E-Mails. Wer ihn betreibt, kann mit diesem Befehl ein neues Passwort für dich festlegen:
mail_reset_subject = Neues Passwort für Countersign festlegen
mail_reset_text = Jemand möchte ein neues Passwort für dein Countersign-Konto festlegen. Falls du das nicht warst, ignoriere diese E-Mail. Der Link gilt eine Stunde und funktioniert nur einmal:
join_title = { $team } beitreten
join_lead = { $inviter } lädt dich ({ $email }) ein. Deine Rolle: { $role }.
join = Team beitreten
mail_invitation_subject = Einladung zu { $team } auf Countersign
mail_invitation_text = { $name } ({ $email }) lädt dich in das Team { $team } auf Countersign ein. Der Link gilt sieben Tage und funktioniert nur einmal:

## Home

what_do_you_need = Was brauchst du?
greeting = Hallo, { $name }
home_lead = Was in diesem Arbeitsbereich läuft und was sich zuletzt geändert hat.
your_apps = Deine Apps
recent_changes = Letzte Änderungen
done_to_account = Jemand mit Zugang zum Server hat dies an deinem Konto getan: { $what }
all_apps = Alle Apps

## Catalog

catalog_lead = Apps, die du auf diesem Server starten kannst.
catalog_search_label = Was brauchst du?
catalog_search_placeholder = Familienkalender, Foto-Backup …
catalog_no_match_title = Nichts gefunden
catalog_no_match = Dazu passt keine App im Katalog. Versuch es mit anderen Wörtern.
show_all_apps = Alle Apps anzeigen
cannot_run_here = Läuft hier noch nicht
browse_catalog = Zum Katalog
start_panel = Starten
about_app = Über die App
app_name_hint = Lässt du das Feld leer, heißt sie { $name }.
first_steps = Erste Schritte
cannot_run_yet = Dieser Server kann sie noch nicht ausführen. Was fehlt, steht auf ihrer Seite.
more_in_catalog = Mehr im Katalog ansehen
app_own_words = Was die App gemeldet hat

## Apps

add_app = App hinzufügen
apps_empty_title = Noch keine Apps
apps_empty_text = Sag dem Assistenten, was du brauchst, oder wähle eine App aus dem Katalog.
apps_empty_command = Hier gibt es noch keine Apps. Mit /find findest du eine.
app_sections = Diese App
tab_overview = Übersicht
open = Öffnen
open_app = App öffnen
open_named = { $name } öffnen
ask_about_this = Frage stellen
state_starting = Startet
state_running = Läuft
state_not_responding = Antwortet nicht
state_stopping = Wird gestoppt
state_stopped = Gestoppt
state_removing = Wird entfernt
state_failed = Fehlgeschlagen
term_trial = Einstündiger Testlauf
term_kept = Dauerhaft behalten
trial_left = Testlauf, noch { $time }
trial_over = Testlauf, nicht aktiv. Die Daten sind noch da.
trial_warning = Der Testlauf von { $name } endet in { $time }. Dann stoppt die App, ihre Daten bleiben erhalten.
update_ready = Der Katalog hat eine andere Version dieser App.
access = Zugriff
audience_members = Mitglieder dieses Arbeitsbereichs
audience_members_hint = Sie melden sich zuerst bei Countersign an. Programme auf Handy und Computer können das nicht.
audience_anyone = Alle mit den Zugangsdaten der App
audience_anyone_hint = Für Programme auf Handy und Computer. Geht nur bei Apps mit Passwort.
show_password = Anzeigen
qr_code = QR-Code der Adresse
local_only = Die Adressen dieses Servers funktionieren bisher nur auf dem Computer, auf dem er läuft.
history = Verlauf
log = Log
log_empty = Es wurde noch nichts geschrieben.
technical_details = Technische Details
removal = Entfernen
update_is_ready = Update bereit

## Changes, as cards, jobs and the audit trail name them

change_start = { $name } starten
change_stop = { $name } stoppen
change_restart = { $name } neu starten
change_keep = { $name } behalten
change_remove = { $name } entfernen
change_audience = Ändern, wer { $name } öffnen darf
change_end_trial = Testlauf von { $name } beenden
change_resume = { $name } nach dem Neustart des Servers starten
change_retry = Neuer Versuch nach diesem Problem: { $problem }
change_set_key = Schlüssel des Assistenten speichern
change_remove_key = Schlüssel des Assistenten entfernen
change_account = Konto ändern
change_password = Passwort ändern
change_create_team = Team { $name } erstellen
change_add_account = Konto { $email } erstellen
change_add_server_admin = Konto { $email } als Server-Admin erstellen
change_admin_token = Token erstellen, das in deinem Namen handeln und Änderungen bestätigen kann
effect_start_trial = Die App läuft eine Stunde und stoppt dann von selbst. Ihre Daten bleiben erhalten, und du kannst dich jederzeit entscheiden, die App zu behalten.
effect_start_kept = Die App läuft, bis du sie stoppst, auch nach einem Neustart des Servers.
effect_stop = Niemand kann die App nutzen, bis sie wieder gestartet wird. Ihre Daten bleiben erhalten.
effect_restart = Die App ist ein paar Sekunden nicht erreichbar. Ihre Daten bleiben erhalten.
effect_keep = Die App stoppt dann nicht mehr nach einer Stunde von selbst.
effect_remove = Die App, alles darin Gespeicherte und ihre Sicherungen auf diesem Server werden gelöscht. Sicherungen bei einem externen Dienst bleiben. Das lässt sich nicht rückgängig machen.
button_start_trial = Testlauf starten
button_start = Starten
button_stop = Stoppen
button_restart = Neu starten
button_keep = Behalten
button_remove = App entfernen
tick_remove = Mir ist klar, dass die App und ihre Daten endgültig gelöscht werden.
change_stop_forbidden = { $name } stoppen, da dieser Arbeitsbereich hier keine Apps mehr ausführen darf
change_runner_access = Ändern, wo { $name } Apps ausführen darf
change_rename_team = Team umbenennen
change_delete_team = Team { $name } löschen
change_delete_account = Konto löschen
change_invite = { $email } einladen
change_revoke_invitation = Einladung für { $email } widerrufen
change_join = Team beitreten, auf Einladung von { $inviter }
change_member = Ändern, was { $email } darf
change_remove_member = { $email } aus dem Team entfernen
change_leave = Team verlassen
change_create_token = Persönliches Token { $name } erstellen
change_create_key = API-Schlüssel { $name } erstellen
change_revoke = { $name } widerrufen
change_file_request = Beantragen: { $title }
change_approve = Freigeben: { $title }
change_reject = Ablehnen: { $title }
change_withdraw = Zurückziehen: { $title }
change_plugin_install = Plugin { $name } installieren
change_plugin_remove = Plugin { $name } entfernen
change_plugin_configure = Einstellungen von { $name } ändern
change_plugin_listed = { $name } hat seine Funktionen aufgelistet
change_plugin_drifted = { $name } hat die Beschreibung seiner Funktionen geändert
change_plugin_accept = Neue Definitionen von { $name } übernehmen
change_secret_set = Secret { $secret } von { $name } festlegen
change_secret_remove = Secret { $secret } von { $name } entfernen
change_host_approve = { $name } den Zugriff auf { $host } erlauben
change_host_revoke = { $name } den Zugriff auf { $host } entziehen
change_folder_share = { $folder } mit { $name } teilen
change_folder_unshare = { $folder } nicht mehr mit { $name } teilen
change_policy = Werkzeugrichtlinie ändern ({ $comparison })
change_four_eyes_on = Vier-Augen-Prinzip einschalten
change_four_eyes_off = Vier-Augen-Prinzip ausschalten
change_call_approve = Aufruf von { $function } freigeben
change_call_allow = { $function } für eine Stunde erlauben
change_call_deny = Aufruf von { $function } ablehnen
tick_remove_plugin = Mir ist klar, dass alles, was das Plugin gespeichert hat, endgültig gelöscht wird.
runner_local_docker = Docker auf diesem Server
change_admin_command = countersign admin { $command } auf dem Server ausführen
change_try_again = Neuer Versuch

## Jobs

job_waiting = Wird vorbereitet
job_done = Fertig
job_superseded = Durch eine spätere Änderung ersetzt.
step_stop = App wird gestoppt
step_install = App wird heruntergeladen
step_set_up = App wird eingerichtet
step_start = App startet, Antwort steht noch aus
step_delete = Daten werden gelöscht
problem_install = Der Download ist fehlgeschlagen. Prüfe die Internetverbindung des Servers. Mehr dazu steht auf der Seite der App.
problem_setup = Die App ließ sich nicht einrichten. Mehr dazu steht auf ihrer Seite.
problem_exited = Die App wurde unerwartet beendet (Code { $code }). Mehr dazu steht auf ihrer Seite.
problem_no_answer = Die App hat nicht innerhalb von { $wait } geantwortet. Mehr dazu steht auf ihrer Seite.
problem_data_missing = Die Daten der App fehlen, deshalb wurde sie nicht leer gestartet. Lege die Daten zurück oder stelle eine Sicherung wieder her.
problem_check = Die App antwortet auf unsere Prüfung mit einem Fehler ({ $status }). Mehr dazu steht auf ihrer Seite.
job_of_key = Aufrufe von { $name }
job_open = Offen
job_replaced = Ersetzt
jobs_lead = Längere Arbeiten und die Aufrufe jedes API-Schlüssels. Der Vorgang eines Schlüssels endet nach einer Stunde ohne Aufruf.
jobs_empty_title = Noch keine Vorgänge
jobs_empty_text = Wenn eine App startet oder ein Agent ein Plugin aufruft, kannst du das hier verfolgen.
step_plugin_server = Server { $server } wird gestartet
problem_plugin_start = Es ist installiert, ließ sich aber nicht starten. { $cause }
call_content = Argumente und Ergebnis
no_arguments = Keine Argumente.
outcome_done = Fertig in { $millis } ms
outcome_failed = Fehlgeschlagen
outcome_asked = Das Plugin hat weitere Angaben angefordert
outcome_not_sent = Der Aufruf hat das Plugin nicht erreicht
outcome_unknown = Es kam keine Antwort, daher ist unklar, ob der Aufruf ausgeführt wurde
outcome_none = Es wurde keine Antwort aufgezeichnet

## The built-in runner

tab_runner = Runner
runner_panel = Integrierter Runner
runner_lead = Er führt Apps auf diesem Rechner aus, jede in einer Sandbox mit eigenen Dateien und ohne Netzwerk.
runner_ready = Bereit
runner_unconfined = Dieses System kann keine Sandbox erstellen, und ein Server-Admin hat entschieden, Apps ohne Sandbox auszuführen. Sie können alle Daten des Servers lesen und ändern.
runner_needs_python = Dafür braucht es auf dem Server Python 3.10 oder neuer mit pip. Unter Debian und Ubuntu: apt install python3-pip.
runner_needs_node = Dafür braucht es auf dem Server Node.js 20 oder neuer mit npm. Du bekommst es auf nodejs.org oder über die Paketverwaltung deines Systems.
runner_cannot_confine = Auf diesem System darf Countersign keine Sandbox für Apps erstellen ({ $cause }). Erlaube Countersign, User-Namespaces zu nutzen. Oder ein Server-Admin startet es mit --allow-unconfined, dann laufen Apps ohne Sandbox.
runner_not_allowed = Dieser Arbeitsbereich darf auf diesem Rechner noch keine Apps ausführen. Ein Server-Admin kann das unter „Server“ erlauben.
server_lead = Welche Arbeitsbereiche welchen Runner auf diesem Rechner nutzen dürfen. Wer das entzieht, stoppt ihre Apps dort; die Daten bleiben.
allow_apps = Erlauben
forbid_apps = Entziehen
runner_needs_conda = Dafür braucht es auf dem Server ein aktuelles micromamba. Du bekommst es auf mamba.readthedocs.io.

## The assistant

assistant = Assistent
ask_countersign = Countersign fragen
conversation = Unterhaltung
messages = Nachrichten
message = Nachricht
send = Senden
# The button that ends a reply.
stop_turn = Stopp
try_again = Erneut versuchen
new_conversation = Neue Unterhaltung
recent_conversations = Letzte Unterhaltungen
placeholder_message = Frag nach einer App oder tippe /
placeholder_command = Tippe / für Befehle
asking_about = Zu { $name }
chat_welcome_title = Sag es in deinen Worten
chat_welcome_text = Zum Beispiel „Ich brauche einen Familienkalender“ oder „Warum läuft meine App nicht mehr?“. Nichts ändert sich, bevor du es bestätigst.
chat_welcome_commands = Kurzbefehle funktionieren auch ohne ihn. Sie finden, starten und prüfen Apps und kosten nichts.
chat_hint_provider = Wenn du fragst, geht dieses Gespräch an OpenRouter und den Anbieter des Modells.
chat_hint_commands = Befehle bleiben auf diesem Server.
assistant_not_set_up = Der Assistent ist auf diesem Server nicht eingerichtet
turn_on_assistant = Assistenten einschalten
quick_commands = Alle Kurzbefehle
quick_find = App finden
quick_status = Meine Apps prüfen
try_named = { $name } testen
tool_catalog_search = Katalog durchsuchen
tool_catalog_show = App im Katalog ansehen
tool_app_list = Deine Apps prüfen
tool_app_status = App prüfen
tool_app_diagnose = Problem mit einer App untersuchen
tool_app_start = App starten
tool_app_stop = App stoppen
tool_app_restart = App neu starten
tool_app_keep = App aus dem Testlauf behalten
tool_app_remove = App entfernen
step_refused = { $step }: nicht möglich
not_now = Jetzt nicht
card_waiting = Wartet auf dich
card_working = In Arbeit
card_confirmed = Bestätigt
card_declined = Abgelehnt
card_expired = Abgelaufen
login_and_first_steps = Zugang und erste Schritte
turn_stopped = Gestoppt.
turn_too_long = Der Assistent hat zu viele Schritte gebraucht und wurde gestoppt. Bitte ihn um eins nach dem anderen.
tool_manual_search = Handbuch durchsuchen
you = Du
conversations = Unterhaltungen
conversations_lead = Deine letzten 20 in diesem Arbeitsbereich. Ältere findest du über die Suche. Niemand sonst kann sie öffnen.
conversations_empty_title = Keine Unterhaltung gefunden
conversations_empty_text = Hier erscheint, was du den Assistenten in diesem Arbeitsbereich fragst.
manage_conversations = Suchen und verwalten
field_words = Wörter aus der Unterhaltung
rename_or_delete = Umbenennen oder löschen
delete_conversation = Unterhaltung löschen
tick_delete_chat = Mir ist klar, dass die Unterhaltung endgültig gelöscht wird.
this_finding = diesem Befund: { $text }
recipe_has_host_access = Ein Server-Admin hat dieser App den Zugriff auf den Rechner selbst erlaubt: { $what }

## When the model fails

model_wrong_key = OpenRouter akzeptiert den Schlüssel nicht. Ein Admin kann in den Einstellungen unter „KI“ einen neuen speichern.
model_no_credit = Das OpenRouter-Konto hat kein Guthaben mehr. Wem der Schlüssel gehört, kann es auf openrouter.ai aufladen. Versuch es dann noch einmal.
model_key_limit = Der Schlüssel hat sein Ausgabenlimit erreicht. Erhöhe es auf openrouter.ai und versuch es dann noch einmal.
model_rate_limited = Das Modell bekommt gerade zu viele Anfragen. Versuch es in { $wait } noch einmal.
model_unavailable = Beim Anbieter des Modells gibt es gerade eine Störung. Versuch es gleich noch einmal.
model_unreachable = OpenRouter war nicht erreichbar. Prüfe die Internetverbindung des Servers und versuch es dann noch einmal.
model_gone = Das Modell ist nicht verfügbar, oder nicht mit unseren Datenschutzeinstellungen. Ein Admin kann unter Einstellungen, KI oder für den ganzen Server ein anderes wählen.
model_blocked = Der Anbieter des Modells hat eine Antwort darauf abgelehnt. Formuliere es anders.
model_too_long = Diese Unterhaltung ist zu lang für das Modell. Beginne eine neue.
model_rejected = Der Anbieter des Modells hat die Anfrage abgelehnt. Versuch es noch einmal oder beginne eine neue Unterhaltung.
model_timed_out = Das Modell hat zu lange für die Antwort gebraucht. Versuch es noch einmal.
model_interrupted = Die Antwort ist abgebrochen. Versuch es noch einmal.
model_cut_off = Die Antwort wurde zu lang und ist abgeschnitten. Versuch es noch einmal oder frag weniger auf einmal.
model_empty = Das Modell hat nicht geantwortet. Versuch es noch einmal.
provider_no_credit = Das Konto bei { $name } hat kein Guthaben mehr oder sein Limit erreicht. Ein Admin kann das dort beheben.

## Settings

tab_ai = KI
key_panel = KI-Schlüssel des Assistenten
key_lead = Der Assistent nutzt ein Modell über OpenRouter. Mit einem eigenen Schlüssel wird das über dein OpenRouter-Konto abgerechnet.
key_get_one = Schlüssel auf openrouter.ai erstellen
key_in_use = In Verwendung
key_own = Schlüssel dieses Arbeitsbereichs, endet auf { $last_four }
key_server = Schlüssel des Servers
key_none = Noch kein Schlüssel, daher funktionieren nur Kurzbefehle
key_ending = endet auf { $last_four }
key_hint = Er wird bei OpenRouter geprüft, verschlüsselt gespeichert und nie wieder angezeigt.
save_key = Schlüssel speichern
remove_key = Schlüssel entfernen
model_aliases = Modell-Aliasse
aliases_lead = Agenten verlangen einen Alias wie „fast“, nie das Modell eines Herstellers. Der Assistent nutzt „default“. Gib ein Modell von OpenRouter an, oder eines deiner Anbieter als ANBIETER/MODELL.
field_alias = Alias
set_alias = Alias festlegen
change_alias_set = Modell für den Alias { $alias } wählen
change_alias_remove = Modell-Alias { $alias } entfernen
error_alias = „{ $name }“ ist als Modell-Alias nicht möglich. Verwende Kleinbuchstaben, Ziffern, Bindestriche und Unterstriche.
error_model_name = Gib das Modell so an: Hersteller oder dein Anbieter, Schrägstrich, Name.

## My account

profile = Profil
dashboard_and_assistant = Dashboard und Assistent
view_simple = Einfach
view_detailed = Ausführlich
new_password_hint = Mindestens 8 Zeichen. Du wirst überall abgemeldet.
button_change_password = Passwort ändern
done_by_server_admin = Änderungen an deinem Konto über die Kommandozeile des Servers
field_familiarity = Wie gut kennst du dich mit Technik aus?
familiarity_not_at_all = Gar nicht
familiarity_a_little = Ein wenig
familiarity_a_lot = Sehr gut
view_simple_hint = Der Chat, deine Apps und alles, was auf dich wartet.
view_detailed_hint = Alles, auch Logs, Schlüssel und das Änderungsprotokoll.
personal_tokens = Persönliche Tokens
personal_tokens_lead = Ein Token handelt in deinem Namen, auf der Kommandozeile und in deinen eigenen Skripten. Für einen Agenten erstellst du stattdessen in den Einstellungen einen API-Schlüssel.
field_token_name = Wofür das Token ist
token_may_not_approve = In deinem Namen handeln, aber nicht freigeben
token_may_approve = In deinem Namen handeln und auch freigeben
token_may_approve_hint = Es kann Karten bestätigen, Anträge freigeben und Personen verwalten. Leg es nie dort ab, wo ein Agent es lesen kann.
create_token = Token erstellen
delete_account = Mein Konto löschen
delete_account_lead = Damit löschst du deine Unterhaltungen, deine Tokens und Schlüssel und deinen persönlichen Arbeitsbereich. Was du in Teams getan hast, bleibt in deren Änderungsprotokollen.
tick_delete_account = Mir ist klar, dass mein Konto und meine Unterhaltungen endgültig gelöscht werden.

## Audit trail

audit_lead = Jede Änderung in diesem Arbeitsbereich und von wem sie stammt.
audit_empty_text = Hier siehst du jede Änderung, von wem sie stammt und wie es vorher war.
via_console = in der Konsole
via_api = über die API
via_assistant = über den Assistenten
via_shell = über die Kommandozeile des Servers
via_server = durch den Server selbst
audit_empty_title = Keine Änderungen gefunden
via_mcp = über MCP
export_as = Als { $format } exportieren
show_everything = Alles anzeigen
field_who = Wer
field_operation = Operation
field_via = Wie
field_from = Von (UTC)
field_to = Bis (UTC)
the_request = zum Antrag
audit_more_changes = Weitere Änderungen, die im Export stehen: { $count }

## Teams

tab_members = Mitglieder
tab_team = Team
members_personal_title = Dieser Arbeitsbereich ist nur für dich
members_personal_text = Um Apps mit anderen zu teilen, erstelle ein Team und lade sie dorthin ein.
all_members = Alle Mitglieder
role_viewer = Betrachter
role_member = Mitglied
role_admin = Admin
role_owner = Eigentümer
role_viewer_hint = Sieht und öffnet Apps, ändert aber nichts.
role_member_hint = Kann Apps auch starten, stoppen und entfernen.
role_admin_hint = Verwaltet auch Personen und Schlüssel und gibt Anträge frei.
role_owner_hint = Darf alles, sogar das Team löschen.
role_adjusted = { $role }, angepasst
invite_someone = Jemanden einladen
invite = Einladen
invited = Eingeladen
invite_hint_mail = Die Person bekommt per E-Mail einen Link. Er gilt sieben Tage und funktioniert nur einmal.
invite_hint_link = Du bekommst einen Link zum Weitergeben. Er gilt sieben Tage und funktioniert nur einmal.
field_mail_language = Sprache der E-Mail
single_permissions = Einzelne Berechtigungen
single_permissions_lead = Ergänze die Rolle oder schränke sie ein. Eine neue Rolle setzt diese Anpassungen zurück.
permission_added = Hinzugefügt
permission_withheld = Entzogen
add = Hinzufügen
withhold = Entziehen
remove_member = Aus dem Team entfernen
remove_member_lead = Die Person verliert sofort den Zugriff, und ihre hier erstellten API-Schlüssel funktionieren nicht mehr. Ihr Konto bleibt bestehen.
tick_leave = Mir ist klar, dass ich nur mit einer neuen Einladung zurückkommen kann.
delete_team = Team löschen
delete_team_lead = Entferne zuerst seine Apps. Mit dem Team werden auch die Unterhaltungen aller Mitglieder darin, seine Schlüssel und sein Änderungsprotokoll gelöscht.
tick_delete_team = Mir ist klar, dass das Team und alles darin endgültig gelöscht wird.

## Permissions

permission_apps_read = Apps sehen und öffnen
permission_apps_write = Apps starten, stoppen und entfernen
permission_settings_read = Einstellungen und Mitglieder sehen
permission_settings_write = Einstellungen ändern
permission_models_manage = Schlüssel des Assistenten ändern
permission_changes_review = Anträge freigeben und ablehnen
permission_audit_read = Änderungsprotokoll lesen
permission_keys_create = API-Schlüssel erstellen
permission_keys_manage = API-Schlüssel aller Mitglieder sehen und widerrufen
permission_members_manage = Mitglieder einladen und verwalten
permission_workspace_delete = Team löschen
permission_plugins_write = Plugins installieren und ändern
permission_secrets_read = Sehen, welche Secrets es gibt
permission_secrets_write = Secrets festlegen
permission_connections_manage = Verbindungen verwalten
permission_governance_read = Werkzeugrichtlinie sehen
permission_governance_write = Werkzeugrichtlinie ändern
permission_findings_read = Befunde sehen
permission_usage_read = Ausgaben sehen
permission_budgets_write = Budgets festlegen
permission_notifications_manage = Benachrichtigungen verwalten
permission_calls_approve = Angehaltene Werkzeugaufrufe freigeben
permission_jobs_run = Vorgänge von Agenten starten
permission_jobs_read = Vorgänge aller Mitglieder lesen

## API keys

tab_keys = API-Schlüssel
keys_lead = Ein API-Schlüssel ist für einen Agenten gedacht. Er gilt nur in diesem Arbeitsbereich, darf nicht mehr als die Person, die ihn erstellt hat, und kann Änderungen nur beantragen.
key_name_hint = Der Name des Agenten, wie er in Anträgen und im Änderungsprotokoll erscheint.
key_may_ask = Ansehen und Änderungen beantragen
key_may_ask_hint = Jede Änderung wartet unter „Freigaben“, bis eine Person sie freigibt.
key_may_look = Nur ansehen
create_key = Schlüssel erstellen
connect_agent = Agenten verbinden
connect_lead = Ersetze KEY durch deinen Schlüssel.
connect_more = Mehr zu Plugins und zum Gateway
only_plugins = nur { $names }
only_plugins_hint = Ihre Namen, durch Kommas getrennt. Lässt du das Feld leer, gilt der Schlüssel für alle.
connect_see = Zeilen zum Einfügen in Claude Code, Cursor und VS Code ansehen
tab_connect = Verbinden
connect_step_key = 1. Erstelle einen Schlüssel
connect_step_paste = 2. Füge das in deinen Client ein
connect_addresses = Adressen
connect_all = Die Funktionen aller Plugins
connect_one = Ein Plugin, mit seinen Ressourcen und Prompts
connect_assistant = Die Werkzeuge des Assistenten

## Approvals

tab_changes = Änderungen
approvals_empty_title = Nichts wartet auf dich
approvals_empty_text = Wenn ein Agent eine App ändern möchte oder eine Änderung einen zweiten Admin braucht, wartet der Antrag hier.
requests_waiting =
    { $count ->
        [one] 1 Antrag wartet auf Freigabe.
       *[other] { $count } Anträge warten auf Freigabe.
    }
review = Prüfen
earlier = Frühere Anträge
request_of_several = { $count } Änderungen
request_waiting = Wartet
request_approved = Freigegeben
request_approved_with_refusal = Freigegeben, nicht alles möglich
request_rejected = Abgelehnt
request_withdrawn = Zurückgezogen
request_has_moved = Seit dem Antrag hat sich etwas geändert. Unten steht, was eine Freigabe jetzt bewirken würde.
request_partly_refused = Nicht alles wurde ausgeführt: { $reason }
field_requester = Beantragt von
field_their_reason = Begründung
field_decided_by = Entschieden von
field_note = Notiz
field_note_optional = Notiz an den Antragsteller (optional)
call_needs = Braucht die Berechtigung { $permission }
call_applied = Ausgeführt
call_refused = Nicht möglich: { $reason }
call_would_be_refused = Das wäre nicht möglich: { $reason }
tick_several = Mir ist klar, dass sich mehrere dieser Änderungen nicht rückgängig machen lassen.
approve = Freigeben
reject = Ablehnen
withdraw = Zurückziehen
tab_calls = Aufrufe
calls_empty_text = Wenn die Richtlinie „Nachfragen“ sagt, wartet der Aufruf hier mit seinen Argumenten.
held_approved = Freigegeben, noch nicht ausgeführt
held_used = Freigegeben und ausgeführt
held_denied = Abgelehnt
see_the_job = Seine anderen Aufrufe ansehen
allow_for_an_hour = Diese Funktion für eine Stunde erlauben
deny = Ablehnen
self_approved = Selbst freigegeben
request_is_void = Nichts davon lässt sich noch anwenden. Lehne den Antrag ab; wird er noch gebraucht, muss er neu gestellt werden.
held_setback = Er wurde freigegeben, hat sein Plugin aber nicht erreicht: { $cause } Solange die Freigabe gilt, kann der Aufrufer es erneut versuchen.
allowances = Für eine Stunde erlaubt
end_allowance = Wieder fragen

## Plugins

plugins_lead = MCP-Server, die deine Agenten nutzen können. Über jeden Aufruf entscheidet deine Richtlinie.
plugins_empty_title = Noch keine Plugins
plugins_empty_text = Ein Plugin gibt Agenten Funktionen, etwa zum Lesen von Dateien oder zum Senden von E-Mails.
add_plugin = Plugin hinzufügen
tab_installed = Installiert
tab_functions = Funktionen
tab_configure = Konfigurieren
install = Installieren
plugin_failing = Startet nicht
plugin_unlisted = Seine Funktionen erscheinen, sobald ein Runner sie auflistet. Bis dahin wird bei jedem Aufruf eine Person gefragt.
count_of_functions =
    { $count ->
        [one] 1 Funktion
       *[other] { $count } Funktionen
    }
sometimes = In manchen Fällen:
label_it = Einstufen
label_of = { $function } einstufen
label_reset = Auf die Angaben der Funktion zurücksetzen
definitions_changed = Geänderte Definitionen
definitions_changed_lead = Der Server beschreibt diese Funktionen jetzt anders. Bis du die neuen Definitionen übernimmst, wird bei ihren Aufrufen nachgefragt, und Clients sehen die alten.
accept_definitions = Übernehmen
see_the_difference = Unterschied ansehen
hooks = Hooks
hook_summary = Wird vor jedem Aufruf von { $functions } gefragt und hat { $millis } ms Zeit für die Antwort.
secrets = Secrets
secret_is_set = Festgelegt
secret_not_set = Nicht festgelegt
remove_secret = Secret entfernen
value_not_visible = Der Wert ist für dich nicht sichtbar
state_not_visible = Der Status ist für dich nicht sichtbar
reaches = Erreichbare Hosts
reaches_lead = Es kann diese Hosts erreichen und keine anderen.
reaches_nothing = Es kann keinen einzigen Host erreichen.
approve_host = Host freigeben
shared_folders = Geteilte Ordner
shared_folders_lead = Außer einem eigenen Ordner sieht es nur, was ein Server-Admin hier teilt.
share_folder = Ordner teilen
remove_plugin = Plugin entfernen
remove_plugin_lead = Seine Einstellungen und Secrets werden mit entfernt. Deine Regeln dafür bleiben und gelten wieder, wenn es neu installiert wird.
finding_blocked = { $name } wollte den nicht freigegebenen Host { $host } erreichen und wurde blockiert.
finding_changed =
    { $count ->
        [one] { $name } hat die Definition einer Funktion geändert, bei der jetzt nachgefragt wird.
       *[other] { $name } hat die Definitionen von { $count } Funktionen geändert, bei denen jetzt nachgefragt wird.
    }
finding_missing_secret = { $name } braucht das Secret „{ $secret }“.
finding_missing_setting = { $name } braucht die Einstellung „{ $setting }“.
all_findings = Alle Befunde
see_the_update = Update ansehen
what_to_do = Was zu tun ist

## A plugin's files

error_in_file = { $file }: { $problem }
file_at_line = Zeile { $line }: { $cause }
file_missing = Auf der obersten Ebene des Ordners gibt es diese Datei nicht.
file_not_utf8 = Das ist kein UTF-8-Text. Speichere die Datei als UTF-8.
file_not_base64 = Der Inhalt ist nicht in Base64 kodiert.
file_path = Diesen Pfad darf eine Datei nicht haben.
manifest_name = „{ $name }“ ist hier als Name nicht möglich. Verwende bis zu { $limit } Kleinbuchstaben und Ziffern, mit Bindestrichen dazwischen, und nicht „countersign“.
manifest_value_name = „{ $name }“ ist als Name einer Einstellung oder eines Secrets nicht möglich. Verwende Buchstaben, Ziffern, Bindestriche und Unterstriche.
manifest_too_many = Das Limit für { $what } ist { $limit }.
manifest_server_twice = Zwei Server heißen { $server }.
manifest_server_kind = Der Server { $server } braucht entweder „url“, bei Bedarf mit „headers“, oder „command“, bei Bedarf mit „env“.
manifest_url = Die „url“ des Servers { $server } muss mit https:// oder http:// beginnen und darf vor dem Pfad weder Passwort noch Secret enthalten.
listing_too_large = Ein Plugin kann höchstens { $count } Funktionen haben, beschrieben in höchstens { $bytes } Bytes.
listing_tool = Das Werkzeug „{ $tool }“ des Servers { $server } braucht ein inputSchema und einen Namen mit bis zu 128 Zeichen ohne *, ? oder Kommas. Seine Definition darf bis zu 64 Ebenen tief sein.
listing_tool_twice = Die Server { $one } und { $other } listen beide das Werkzeug { $tool } auf.
one_of = einer der Werte { $choices }
text_up_to = ein Text mit bis zu { $limit } Zeichen
number_with_point = eine Zahl wie 12 oder 0.5
manifest_version = „{ $what }“ muss die Form 1.0.0 haben.
manifest_secret_exposed = { $name } darf nur in env, headers, url oder den Argumenten eines Pakets stehen, denn überall sonst könnten andere es lesen.
manifest_package = Der Server { $server } muss npx oder uvx ein Paket aus der Registry übergeben, ohne ungewöhnliche Optionen.
manifest_condition = Die Bedingung „{ $text }“ ist fehlerhaft: { $problem }
manifest_suggestion = Jede Regel unter { $what } braucht eine Begründung oder den Effekt „judge“ mit einer Frage.
manifest_flow = Der Ablauf { $name } braucht mindestens einen Agenten und einen Namen, den kein Agent hat.
manifest_trigger = Der Auslöser { $name } braucht genau eine der Angaben event, schedule und channel.
manifest_uses = „{ $name }“ muss eine Funktion eines anderen Plugins nennen, etwa mail.send.
manifest_reads = „{ $name }“ muss setup, records:NAME oder results:PLUGIN sein.
error_schedule = „{ $schedule }“ ist kein Zeitplan. Verwende die fünf Felder von cron, etwa 0 7 * * 1.
change_private_hosts = Ändern, welche privaten Hosts erreichbar sind

## When a plugin fails

breakdown_exited = Es wurde beendet, bevor es geantwortet hat.
breakdown_timeout = Es hat nicht innerhalb von { $wait } geantwortet.
breakdown_too_large = Es hat eine Nachricht mit mehr als { $limit } Bytes gesendet.
breakdown_flood = Es hat immer weiter gesendet, ohne zu antworten, und wurde gestoppt.
breakdown_endless_list = Seine Liste nimmt kein Ende.
breakdown_fault = Es hat mit einem Fehler geantwortet: { $message }
breakdown_status = Es hat mit dem HTTP-Status { $status } und ohne MCP-Nachricht geantwortet.
breakdown_credentials = Die Zugangsdaten des Plugins wurden nicht akzeptiert.
breakdown_needs = Es braucht unter „Konfigurieren“ einen Wert für { $name }.
breakdown_header = Der Header { $name } enthält ein Zeichen, das sich nicht senden lässt.
breakdown_pausing = { $cause } Der nächste Versuch folgt in { $wait }.

## What a caller is told

call_was_refused = Verweigert: { $reason } (Vorgang { $job })
call_pending = Ausstehend: Dieser Aufruf wurde nicht ausgeführt und wartet auf die Freigabe durch eine Person ({ $reason }). Sie kann unter { $url } antworten. Wiederhole danach den Aufruf mit denselben Argumenten oder setze ihn über seine ID fort: { $call }. (Vorgang { $job })
call_not_sent = Der Aufruf hat das Plugin { $name } nicht erreicht, daher wurde nichts ausgeführt. { $cause } (Vorgang { $job })
call_outcome_unknown = Das Ergebnis ist unbekannt: Das Plugin { $name } hat den Aufruf erhalten und vielleicht ausgeführt. { $cause } Prüfe das, bevor du ihn wiederholst. (Vorgang { $job })
call_no_subscription = Die Richtlinie erlaubt nicht alle Ressourcen dieses Plugins, daher lässt sich keine abonnieren.
call_unrecorded = Verweigert: Der Aufruf ließ sich nicht aufzeichnen und wurde daher nicht ausgeführt. Versuch es später noch einmal.
call_not_resumable = Dieser Schlüssel hat keinen angehaltenen Aufruf mit dieser ID. Vielleicht wurde er schon ausgeführt oder ist abgelaufen.
call_resume_needs_id = Gib die ID des wartenden Aufrufs im Argument „call“ an.

## The tool policy

policy_lead = Über einen Aufruf entscheidet die erste passende Regel. Passt keine, gelten die Vorschläge und Angaben des Plugins.
policy_empty_title = Noch keine Regeln
policy_empty_text = Funktionen, die nur lesen, sind erlaubt. Bei allen anderen und bei jeder, die etwas nach außen sendet, wird eine Person gefragt.
policy_learn = So funktionieren Regeln
tab_rules = Regeln
tab_try = Aufruf testen
decision_allow = Erlauben
decision_ask = Nachfragen
decision_refuse = Verweigern
group_read = Lesen
group_write = Schreiben
group_sends_out = Sendet nach außen
group_destructive = Destruktiv
group_unknown = Unbekannt
group_private_data = Liest private Daten
group_outside_input = Nimmt Eingaben von außen an
always_asks = Fragt immer nach
origin_person = eine Person
origin_api_key = ein API-Schlüssel
origin_schedule = ein Zeitplan
origin_event = ein Ereignis
origin_mention = eine Erwähnung
comparison_stricter = strenger
comparison_same = gleiche Entscheidungen
comparison_looser = lockerer
reason_read_only = liest nur
reason_writes = die Funktion schreibt
reason_sends_out = die Funktion sendet etwas nach außen
reason_destructive = der Autor hat die Funktion als destruktiv gekennzeichnet
reason_unknown = die Funktion gibt nicht an, was sie tut
reason_labelled = ein Admin hat die Funktion so eingestuft: { $label }
reason_requires_approval = vom Plugin festgelegt
reason_changed = die Definition hat sich geändert, und noch niemand hat sie übernommen
reason_suggested = { $reason } (vorgeschlagen von { $plugin })
reason_hook = { $reason } (laut { $plugin })
reason_hook_failed = das Richtlinien-Plugin { $plugin } startete nicht, schlug fehl oder gab keine Entscheidung
reason_allowance = von { $who } für eine Stunde erlaubt
reason_denied = { $who } hat diesen Aufruf abgelehnt
reason_denied_because = { $who } hat diesen Aufruf abgelehnt: { $note }
reason_too_many_held = { $limit } Aufrufe dieses Schlüssels warten schon auf Freigabe
presets = Vorlagen
add_preset = Vorlage hinzufügen
preset_ask_destructive = Vor jedem destruktiven Aufruf nachfragen
preset_ask_sending_out = Nachfragen, bevor etwas nach außen gesendet wird
preset_ask_sending_after_private_data = Vor dem Senden nach außen nachfragen, sobald ein Vorgang private Daten gelesen hat
preset_ask_unattended_changes = Vor jeder Änderung in einem Vorgang nachfragen, den ein Zeitplan, ein Ereignis oder eine Erwähnung gestartet hat
preset_refuse_unknown = Funktionen verweigern, die nicht angeben, was sie tun
rule_number = Regel { $number }
rule_sentence = { $effect }: { $scope }
rule_group = Gruppe „{ $group }“
rule_caller = aufgerufen von { $caller }
rule_origin = in Vorgängen, die { $origins } gestartet hat
rule_after = nach { $functions }
rule_condition = wenn { $condition }
rule_reason = mit der Begründung „{ $reason }“
rule_in_shadow = im Schattenmodus
rule_needs_reason = Sie braucht eine Begründung, die Aufrufern mitgeteilt wird.
rule_allows_trait = Nur eine Regel, die nachfragt oder verweigert, darf private_data oder outside_input nennen.
rule_caller_form = Ein Aufrufer ist die ID eines Schlüssels (key-…), die E-Mail-Adresse einer Person oder agent:plugin.agent.
rule_more = Nur für bestimmte Aufrufer oder Vorgänge
rule_is_on = Diese Regel ist aktiv
rule_place = Position
rule_covers =
    { $count ->
        [0] Bisher passt keine installierte Funktion dazu.
       *[other] Sie gilt für { $functions }
    }
add_rule = Regel hinzufügen
add_rule_lead = Sie kommt vor alle anderen Regeln.
save_rule = Regel speichern
check_rule = Prüfen
move_rule = Verschieben
remove_rule = Regel entfernen
turn_rule_on = Regel aktivieren
turn_rule_off = In den Schattenmodus versetzen
mode_on = Aktiv
mode_shadow = Schatten
mode_shadow_hint = Sie entscheidet noch nichts. Du siehst, was sie getan hätte, und aktivierst sie, wenn du dir sicher bist.
shadow_would = Eine Schattenregel hätte entschieden:
functions_hint = Namen wie mail.send, Muster wie mail.* oder die Gruppen read, write, sends_out, destructive und unknown, durch Kommas getrennt.
caller_hint = Die ID eines Schlüssels oder die E-Mail-Adresse der Person, die ihn erstellt hat.
try_lead = Sieh dir an, wie die Regeln über einen Aufruf entscheiden würden. Dabei wird nichts aufgerufen, also auch kein Richtlinien-Plugin; diese können strenger entscheiden.
try_more = Wer aufruft und in welchem Vorgang
try_it = Testen
replay_title = Was sie in den letzten sieben Tagen geändert hätte
replay_no_calls = In den letzten sieben Tagen gab es keine Aufrufe, daher lässt sich nichts durchspielen.
replay_summary =
    { $calls ->
        [one] Bei { $changed } von 1 Aufruf würde anders entschieden.
       *[other] Bei { $changed } von { $calls } Aufrufen würde anders entschieden.
    }
replay_by_day = Nach Tag
replay_by_function = Nach Funktion
replay_by_rule = Nach Regel
replay_no_rule = Keine deiner Regeln
replay_examples = Beispiele
version_number = Version { $number }
restore_version = Zu dieser Version zurückkehren
policy_as_file = Die Richtlinie als Datei
import_policy = Importieren
import_hint = Füge eine exportierte Datei ein. Sie ersetzt alle Regeln und Einstufungen.
four_eyes = Vier-Augen-Prinzip
four_eyes_on = Das Vier-Augen-Prinzip ist eingeschaltet. Alles, was die Richtlinie lockert oder ändert, wer Anträge prüfen darf, wartet auf einen zweiten Admin. Das gilt auch für das Ausschalten.
four_eyes_off = Mit dem Vier-Augen-Prinzip wartet alles auf einen zweiten Admin, was die Richtlinie lockert oder ändert, wer Anträge prüfen darf.
duty_rules = Trennungsregeln
duty_rule = Trennungsregel
duties_lead = Paare von Funktionen, die ein Agent nicht zugleich haben soll. Sie werden immer geprüft, wenn ein Plugin installiert oder aktualisiert wird oder mehr Rechte erhält.
add_duty = Trennungsregel hinzufügen
field_duty_one = Diese Funktionen
field_duty_other = Nicht zusammen mit
field_duty_mark = Wenn ein Agent beides hätte
mark_flag = Warnen
duty_sentence = { $mark }: { $one } zusammen mit { $other }. { $reason }
duty_held = Der Agent { $agent } hätte { $one } und { $other }, was Trennungsregel { $number } nicht zusammen vorsieht: { $reason }
error_duty = Verweigert. { $pair }
reason_hook_late = das Richtlinien-Plugin { $plugin } hat nicht rechtzeitig geantwortet
reason_hook_undeclared = das Richtlinien-Plugin { $plugin } antwortete „{ $decision }“, was es nicht deklariert hat

## Conditions

flaw_at = Bei Zeichen { $position }: { $problem }
flaw_syntax = „{ $text }“ darf hier nicht stehen.
flaw_unfinished = Die Bedingung endet zu früh.
flaw_type = Das ist { $found }, gebraucht wird aber { $wanted }.
flaw_usage = „{ $name }“ wird nicht so aufgerufen. Im Handbuch steht, wie es geht.
flaw_pattern = Das muss ein gültiger regulärer Ausdruck in Anführungszeichen sein.
flaw_too_long = Eine Bedingung darf höchstens { $limit } Zeichen haben.
flaw_too_deep = Das ist zu tief verschachtelt. Teile es auf mehrere Regeln auf.
flaw_too_much = Hier werden zu viele Werte addiert oder aufgelistet. Teile das auf mehrere Regeln auf.
shape_bool = true oder false
shape_number = eine Zahl
shape_text = ein Text
shape_time = ein Zeitpunkt
shape_span = eine Dauer
shape_list = eine Liste
shape_record = etwas mit Feldern
flaw_no_memory = Der Server hat gerade zu wenig Speicher, um das zu prüfen.
flaw_single_equals = Schreibe == zum Vergleichen.

## Connections

connections = Verbindungen
connection = Verbindung
connections_lead = Eine Verbindung ist ein Konto bei einem externen Dienst. Eine App oder ein Plugin kann sie erst nutzen, wenn du sie ihnen gibst.
connection_called = Verbindung „{ $name }“
no_connection_yet = Der Arbeitsbereich hat noch keine solche Verbindung.
add_mail_server = Mailserver hinzufügen
field_mail_server = Mailserver
field_sender = Absender
field_encryption = Verschlüsselung
unencrypted = Keine
test_connection = Testen
connection_works = Sie funktioniert.
change_connection_add = Verbindung { $name } hinzufügen
change_connection_remove = Verbindung { $name } entfernen
change_plugin_connect = { $name } eine Verbindung zuweisen
finding_missing_connection = { $name } braucht die Verbindung „{ $connection }“.
error_needs_port = Gib einen einzelnen Server mit Port an, etwa smtp.example.com:587.
error_sender = Der Absender muss eine E-Mail-Adresse sein.
tick_forget_backups = Mir ist klar, dass sich die dort gespeicherten Sicherungen von hier nicht mehr wiederherstellen lassen.

## A plugin's source

inspect = Prüfen
source_hint = hub:NAME, ein Git-Repository oder die URL eines MCP-Servers oder einer server.json
more_sources = Datei einfügen oder Namen angeben
field_pasted = Text einer Datei
pasted_hint = Eine .mcp.json, server.json oder plugin.toml. Tokens darin werden nicht gespeichert: Du wirst danach gefragt.
plugin_name_hint = Wählt unter mehreren Plugins oder Servern aus oder vergibt einen Namen, wenn er fehlt.
find_a_plugin = Plugin finden
indexes = Weitere Indizes
indexes_lead = Ein Index ist ein Git-Repository mit Plugin-Ordnern oder ein Marketplace für Claude Code. Seine Plugins stehen oben in der Liste.
field_repository = URL des Repositorys
add_index = Index hinzufügen
read_again = Neu einlesen
change_index_add = Index { $name } hinzufügen
change_index_remove = Index { $name } entfernen
error_source = Eine Quelle ist hub:NAME oder eine Adresse mit https://, die kein Passwort enthält. Einen Ordner installierst du über die Kommandozeile.
error_source_needed = Dieses Plugin wurde hochgeladen, daher braucht seine neue Version eine Quelle.
error_source_large = Die Quelle überschreitet das Limit von { $bytes } Bytes oder hat zu viele Dateien.
error_redirects = Die Quelle leitet immer wieder weiter.
error_git = Das Repository ließ sich nicht abrufen. git meldet: { $said }
error_archive = Das Archiv ist beschädigt: { $cause }
error_no_plugin_there = Dort gibt es kein Plugin: keine plugin.toml, kein Plugin und keinen Marketplace für Claude Code, keine server.json und keine .mcp.json mit einem Server.
error_other_plugin = Diese Quelle enthält das Plugin { $name }, nicht { $other }.
error_choose_name = Diese Quelle enthält mehrere. Gib einen dieser Namen an: { $names }
error_choose_source = Es steht in mehreren Indizes. Wähle einen: { $sources }
error_entry_elsewhere = Dieses Plugin liegt in einem anderen Repository. Prüfe es stattdessen auf einem Server.
error_entry_missing = Laut Marketplace liegt { $name } unter „{ $path }“, aber dort ist nichts. Gib das ganze Repository als Quelle an.
error_index_url = Ein Index ist die Adresse eines Git-Repositorys, mit https:// am Anfang.
error_index_entries = Ein Index braucht einen Namen und 1 bis { $limit } Plugins.
error_nothing_runs = Nichts aus dieser Quelle kann hier laufen. { $causes }
error_no_program = Auf dem Server gibt es kein Programm namens { $program }.
file_link_out = Dieser Link führt aus der Quelle hinaus.
import_left_out = Der Server { $server } wird ausgelassen: { $cause }
import_transport = Er nutzt den Transport „{ $name }“. Hier funktionieren nur stdio und Streamable HTTP.
import_registry = Das ist ein Paket der Art „{ $name }“. Hier funktionieren nur Server von npm und PyPI sowie Plugins in Git-Repositorys.
import_program = Er wird mit { $name } gestartet. Hier funktionieren nur npx, uvx, node, python und die Programme des Systems.
import_not_published = Was er an npx oder uvx übergibt, ist kein veröffentlichtes Paket oder hat eine Option, die hier unbekannt ist.
import_no_file = Er führt „{ $name }“ aus, aber diese Datei fehlt in der Quelle.
import_no_command = Er hat weder „command“ noch „url“.
import_oauth = Er meldet sich mit OAuth an, was hier nicht funktioniert. Falls er ein Token akzeptiert, füge es als Header hinzu.
import_secret_dropped = Die Quelle enthielt einen Wert für { $name }. Er wurde nicht gespeichert: Gib ihn als Secret ein.
import_no_hosts = Die Quelle gibt nicht an, welche Hosts ihre Server brauchen, daher erreichen sie keinen. Jeder Host, den sie erreichen wollen, wird zur Freigabe angeboten.
import_nothing_registered = Die Datei nennt weder ein Paket noch einen entfernten Server.
import_skills = Seine Skills werden ausgelassen.
tick_handover = Dies kommt nicht von dort, wo die installierte Version herkam ({ $source }). Es erhält deren Secrets, Verbindungen, Rechte, Hosts und Ordner.
note_loosened = Diese Version lockert die Entscheidung über diese Funktionen, was eine Begründung braucht: { $names }
field_loosened = Wird lockerer entschieden
error_too_many_named = Ein Arbeitsbereich kann bis zu { $limit } davon haben.
error_named_taken = Der Name { $name } ist schon vergeben.
note_unpinned = { $name } nennt keine genaue Version, daher wird die neueste aus der Registry installiert.

## Reviewing a plugin

review_title = { $name } prüfen
needs = Braucht
may_do = Darf
update = Aktualisieren
redraw = Neu prüfen
count_of_values =
    { $count ->
        [one] 1 Wert
       *[other] { $count } Werte
    }
count_of_grants =
    { $count ->
        [one] 1 Recht
       *[other] { $count } Rechte
    }
count_of_hooks =
    { $count ->
        [one] 1 Hook
       *[other] { $count } Hooks
    }
count_of_flags =
    { $count ->
        [one] 1 Warnung
       *[other] { $count } Warnungen
    }
count_of_hosts =
    { $count ->
        [one] 1 Host
       *[other] { $count } Hosts
    }
count_of_new_hosts =
    { $count ->
        [one] 1 neuer Host
       *[other] { $count } neue Hosts
    }
count_of_starts =
    { $count ->
        [one] 1 Weg, Vorgänge zu starten
       *[other] { $count } Wege, Vorgänge zu starten
    }
not_listed_yet = Noch nicht aufgelistet
needs_nothing = Es braucht nichts von dir.
secret = Secret
setting = Einstellung
secret_left_for_later = Jemand mit secrets.write legt es nach der Installation fest.
model_for_alias = Modell für den Alias „{ $alias }“
alias_missing = Seine Agenten verlangen diesen Alias, aber der Arbeitsbereich hat ihn nicht. Gib ein Modell von OpenRouter oder von deinem eigenen Anbieter an.
grants = Rechte
grant_noun = Recht
grant = Gewähren
granted = Gewährt
granted_only = Nur gewährt: { $names }
not_granted = Nicht gewährt
grant_of = { $grant }: { $names }
grant_uses = Seine Agenten rufen Funktionen anderer Plugins auf
grant_provides = Es füllt Datensätze
grant_reads = Es liest
grant_model = Es ruft Modelle im Namen des Vorgangs auf, der es aufgerufen hat
grant_hooks = Seine importierten Hooks und Befehle
imported_lead = Sie wurden für Claude Code geschrieben. Nichts davon läuft, solange es nicht gewährt ist.
commands = Befehle
find_a_function = Funktion finden
more_functions = { $count } weitere. Du findest sie über die Suche.
no_functions = Es hat keine Funktionen.
granted_functions = Funktionen anderer Plugins, nur für seine eigenen Agenten
switch_whole_group = Ganze Gruppe: { $group }
ask_set_by_plugin = Nachfragen, vom Plugin festgelegt
judge = Bewerten
judge_unavailable = „Bewerten“ ist noch nicht verfügbar.
judge_question = Das Plugin schlägt eine automatische Bewertung vor. Die gibt es noch nicht, daher wird eine Person gefragt: { $question }
function_new = Neu
function_reset = Tut jetzt mehr: zurückgesetzt
server_unlisted = { $server }: Seine Funktionen erscheinen, sobald ein Runner sie auflistet. Bis dahin wird bei jedem Aufruf eine Person gefragt.
what_agents_combine = Was seine Agenten kombinieren
combination_flag = Der Agent { $agent } kombiniert private Daten, Eingaben von außen und das Senden nach außen.
combination_read = das Recht, { $name } zu lesen
sends_unasked = Sendet ohne Nachfrage
switch_to_ask = Auf „Nachfragen“ stellen
no_combination = Zu keinem Agenten gibt es eine Warnung.
flags_lead = Warnungen zeigen Kombinationen, die einen zweiten Blick wert sind. Auch ohne Warnung ist ein Agent nicht unbedingt sicher.
hosts = Hosts
host_needs_approval = Ein Admin muss ihn freigeben
host_serves_public_files = Er liefert Dateien aus, die jeder veröffentlichen kann.
what_starts_jobs = Startet Vorgänge
start_trigger = { $cause } startet { $name }
start_flow = Der Ablauf { $name } führt { $agents } aus
trigger_event = das Ereignis { $event }
trigger_channel = eine Erwähnung in { $channel }
trigger_schedule = der Zeitplan { $schedule }
install_waits = Es erreicht einen neuen Host und wartet daher auf Freigabe. Secrets, die du jetzt eingibst, werden nicht gespeichert.
switches_stricter = Diese Schalter lockern nichts und gelten sofort.
switches_looser = Diese Schalter lockern die Richtlinie. Gilt das Vier-Augen-Prinzip, warten sie auf einen zweiten Admin.
plugin_is_installed = { $name } ist installiert
plugin_waits = { $name } wartet auf Freigabe
steps_remain = Einige Schritte sind noch offen. Wer die Berechtigung für einen Schritt hat, kann dessen Befehl ausführen.
steps_after_approval = Noch ist nichts installiert, und kein Secret wurde gespeichert. Führe nach der Freigabe die übrigen Befehle der Reihe nach aus, oder erledige dasselbe in der Konfiguration des Plugins.
step_done = Fertig
step_remaining = Offen
step_needs = Braucht { $permission }
step_switches = Schalter von { $name } anwenden
see_the_request = Antrag ansehen
open_plugin = { $name } öffnen
confirm_install = { $name } installieren und gewähren, was als gewährt angezeigt wird?
confirm_update = { $name } aktualisieren und gewähren, was als gewährt angezeigt wird?
count_of_remaining_steps =
    { $count ->
        [one] 1 Schritt ist noch offen.
       *[other] { $count } Schritte sind noch offen.
    }
save_switches = Schalter speichern
see_the_switches = Schalter ansehen
switches_offered_lead = Seine Funktionen waren bei der Installation nicht bekannt. Prüfe ihre Schalter und speichere sie.
configuration_path_lead = Eine strengere Änderung gilt sofort. Eine Lockerung braucht eine Begründung und einen zweiten Admin.
agents = Agenten
field_model_of = Modell-Alias von { $agent }
field_schedule_of = Zeitplan von { $name }
schedule_hint = Die fünf Felder von cron, in UTC, oder „off“
field_monthly_budget = Monatsbudget
budget_hint = In US-Dollar. Lässt du das Feld leer, hat es kein eigenes Budget.
update_hint = Lässt du das Feld leer, wird es wieder von seiner bisherigen Quelle abgerufen.
review_update = Update prüfen
export_configuration = Konfiguration exportieren
field_content = Inhalt
field_reset = Erhält den strengeren Standard zurück
field_asks_until_switched = Fragt nach, bis der Schalter angewendet ist
change_plugin_update = Plugin { $name } aktualisieren
change_plugin_grant = { $name } die verlangten Rechte gewähren
change_plugin_revoke = { $name } ein Recht entziehen
change_plugin_config = Konfiguration von { $name } ändern
finding_switches_offered = { $name } hat seine Funktionen aufgelistet, und noch niemand hat ihre Schalter angesehen.
reason_your_switch = dein Schalter
reason_switch_pending = für die Funktion wurde ein Schalter gewählt, aber noch nicht angewendet
reason_reset = Die Funktion tut seit Version { $version } mehr
error_switch_reason = Ein Schalter braucht eine Begründung.
error_no_switch = { $function } hat keinen Schalter: Laut Plugin braucht die Funktion immer eine Freigabe.
error_group_unlisted = Die Gruppe { $group } lässt sich erst umschalten, wenn die Funktionen des Plugins aufgelistet sind. Nenne stattdessen einzelne Funktionen.
error_empty_file = Die Datei ist leer.
error_no_grant = Nenne mindestens ein Recht, das sich dadurch ändern würde.
suggested_once_listed = Sobald seine Funktionen aufgelistet sind, gilt die eigene Regel des Plugins: { $rule }
host_is_open = Steht fest, sobald die Einstellung oder Verbindung gewählt ist, und wird dann genehmigt
count_of_open_hosts =
    { $count ->
        [one] 1 Host deiner Wahl
       *[other] { $count } Hosts deiner Wahl
    }

## Agents and their jobs

agents_lead = Agenten kommen mit Plugins. Über jeden ihrer Aufrufe entscheidet die Werkzeugrichtlinie.
agents_empty_title = Noch keine Agenten
agents_empty_text = Im Hub gibt es Agenten, die Besprechungen protokollieren, sie nachbereiten und eine Website prüfen.
flow = Ablauf
high_risk = Hohes Risiko
field_agent = Agent
field_plugin = Plugin
field_owner = Zuständiges Team
field_owner_of = Zuständiges Team für { $agent }
field_cost = Kosten
field_task = Woran soll er arbeiten?
task_hint = Der Anbieter des Modells erhält diesen Text.
also_started_by = Weitere Auslöser
start_job = Starten
stop_job = Vorgang stoppen
the_task = Auftrag
cost_and_tokens =
    { $count ->
        [one] { $cost } für ein Token
       *[other] { $cost } für { $count } Tokens
    }
job_held = Wartet auf Freigabe
job_is_private = Was dieser Vorgang gelesen und geschrieben hat, sieht nur, wer ihn gestartet hat oder die Berechtigung jobs.read hat.
job_stopped_by = Gestoppt von { $who }.
change_job_stop = Vorgang von { $name } stoppen
reason_not_granted = Das wurde diesem Agenten nicht gewährt.
call_expired = Niemand hat rechtzeitig geantwortet, daher wurde der Aufruf nicht ausgeführt.
call_cut_short = Der Server hat während dieses Aufrufs gestoppt. Vielleicht wurde der Aufruf ausgeführt. Prüfe das, bevor du ihn wiederholst.
error_agent_gone = Der Agent { $name } ist nicht installiert.
error_job_over = Dieser Vorgang ist beendet.
error_task = Sag in höchstens { $limit } Zeichen, woran der Agent arbeiten soll.
error_too_many_jobs = { $limit } Vorgänge laufen oder warten. Stoppe einige oder versuch es noch einmal, wenn sie beendet sind.
error_model_not_granted = Diesem Plugin wurden keine Modellaufrufe gewährt.
error_records_limit = Eine Sammlung fasst höchstens { $count } Datensätze mit je höchstens { $bytes } Bytes.
step_model_busy = Der Anbieter des Modells ist ausgelastet. Neuer Versuch in { $wait }.

## Events that start agents

event_sources = Ereignisquellen
event_sources_lead = Eine App oder ein externes System sendet signierte Ereignisse an seine Adresse hier, und die Agenten, die darauf warten, starten. Einer App gibst du eine Quelle in ihren Einstellungen.
field_only_events = Nur diese Ereignistypen (optional)
all_events = Alle Ereignisse
add_event_source = Quelle hinzufügen
change_event_source_add = Ereignisquelle { $name } hinzufügen
change_event_source_remove = Ereignisquelle { $name } entfernen
error_signature = Die Signatur der Anfrage fehlt, ist falsch oder älter als fünf Minuten.
error_event_type = Das Ereignis braucht einen „type“, den diese Quelle senden darf.
error_event_replayed = Ein Ereignis mit dieser ID ist schon eingegangen.

## Evals and the quality gate

job_gate = { $name } { $version } mit seinen Evals prüfen
step_eval = { $file } läuft
change_gate_passed = { $name } { $version } hat seine Evals bestanden und ist aktiv
change_gate_stopped = { $name } { $version } hat seine Evals nicht bestanden und wurde gestoppt
plugin_not_updated = { $name } ist nicht aktualisiert
gate_still_running = Seine Evals laufen noch. Das Update wird aktiv, sobald sie bestanden sind.
gate_stopped = Ein Eval ist fehlgeschlagen, daher bleibt die installierte Version. { $cause }
eval_needs_result = In einem Eval werden nur die eigenen lokalen Server des Plugins aufgerufen. Gib diesem Aufruf ein „result“.
eval_call_failed = Der Aufruf von { $function } ist fehlgeschlagen: { $cause }
eval_not_called = { $function } sollte aufgerufen werden, wurde es aber nicht.
eval_was_called = { $function } sollte nicht aufgerufen werden, wurde es aber.
eval_did_not_fail = Ein Aufruf von { $function } sollte fehlschlagen, aber keiner schlug fehl.
eval_result_lacks = Kein Ergebnis enthält „{ $text }“.
eval_answer_lacks = Die Antwort enthält „{ $text }“ nicht.
eval_out_of_turns = Die aufgezeichneten Runden enden, bevor der Agent geantwortet hat.
error_live_key = Ein Live-Lauf braucht einen OpenRouter-Schlüssel in OPENROUTER_API_KEY.
eval_call_answered = { $function } hat geantwortet

## Model providers

providers = Deine eigenen Anbieter
providers_lead = Füge einen Server mit der API von OpenAI hinzu, etwa Ollama, llama.cpp oder vLLM. Ihn nutzen die Aliasse, die ihn nennen.
add_provider = Anbieter hinzufügen
provider_url_hint = Etwa http://localhost:11434/v1. Eine Adresse in einem privaten Netzwerk muss der Server-Admin zuerst erlauben.
field_provider_key = API-Schlüssel (optional)
field_input_price = Preis für eine Million Eingabe-Tokens
field_output_price = Preis für eine Million Ausgabe-Tokens
key_provider = Der Assistent nutzt einen eigenen Anbieter dieses Arbeitsbereichs.
change_provider_add = Anbieter { $name } hinzufügen
change_provider_remove = Anbieter { $name } entfernen
change_alias_seed = Standard-Aliasse festlegen
provider_refuses_key = Der Anbieter { $name } lehnt seinen Schlüssel ab. Ein Admin kann ihn in den Einstellungen mit einem neuen Schlüssel wieder hinzufügen.
provider_unreachable = Der Anbieter { $name } antwortet nicht. Prüfe, ob er läuft, und versuch es noch einmal.
provider_lacks_model = Der Anbieter { $name } hat dieses Modell nicht. Ein Admin kann den Alias in den Einstellungen ändern.
error_provider_name = Verwende bis zu 40 Kleinbuchstaben, Ziffern und Bindestriche.
error_provider_key = Der Anbieter lehnt diesen Schlüssel ab.
error_provider_models = { $url } listet keine Modelle auf. Prüfe die Adresse und ob der Server läuft.
error_provider_gone = Der Alias { $alias } nennt den Anbieter { $name }, der entfernt wurde. Ein Admin kann den Alias in den Einstellungen ändern.
error_no_provider = Füge zuerst einen Anbieter oder einen OpenRouter-Schlüssel hinzu.
error_no_alias = Dieser Arbeitsbereich hat keinen Modell-Alias { $alias }. Ein Admin kann ihn in den Einstellungen festlegen.
error_model_not_allowed = Der Schlüssel des Servers gilt nicht für das Modell { $model }. Ein Admin kann in den Einstellungen einen eigenen Schlüssel für den Arbeitsbereich speichern oder den Alias ändern.

## Spend

nav_spend = Ausgaben
spend_lead = Was die Modellaufrufe des Assistenten und der Agenten kosten. Tage und Monate gelten nach UTC.
see_the_spend = Kosten ansehen
spend_summary = Aufrufe: { $calls } · Tokens: { $tokens }
this_month = Dieser Monat
by_day = Nach Tag
by_agent = Nach Agent
by_person = Nach Person
by_model = Nach Modell
unattended = Zeitpläne und Ereignisse
budget = Budget
budget_lead = Bei 80 % warnt dich ein Befund. Bei 100 % werden Modellaufrufe bis zum nächsten Monat abgelehnt. Schaltflächen und Kurzbefehle funktionieren weiter.
spent_of = { $spent } von { $amount } in diesem Monat ausgegeben
within_budget = Im Budget
nearly_spent = Fast aufgebraucht
all_spent = Aufgebraucht
budget_is_spent = Das Monatsbudget dieses Arbeitsbereichs von { $amount } ist aufgebraucht. Ein Admin kann es unter „Ausgaben“ erhöhen. Schaltflächen und Kurzbefehle funktionieren weiter.
plugin_budget_is_spent = Das Budget von { $amount } für das Plugin { $name } ist in diesem Monat aufgebraucht. Ein Admin kann es beim Plugin unter „Konfigurieren“ erhöhen.
cap_is_spent = Dein Limit von { $amount } für den Schlüssel des Servers ist in diesem Monat erreicht. Der Server-Admin kann es erhöhen, oder der Arbeitsbereich nutzt einen eigenen Schlüssel.
change_budget_set = Monatsbudget festlegen
quota = Kontingent
quotas = Kontingente
quotas_lead = Ein Kontingent begrenzt die Vorgänge der Agenten oder die Werkzeugaufrufe pro Tag.
quota_sentence = { $counts }: höchstens { $limit } pro Tag für { $whom }
quota_is_used = Das heutige Kontingent ist aufgebraucht ({ $quota }). Um Mitternacht UTC beginnt es neu.
counted_jobs = Vorgänge
counted_calls = Werkzeugaufrufe
per_workspace = den ganzen Arbeitsbereich
per_person = jede Person
per_key = jeden API-Schlüssel
per_agent = jeden Agenten
field_counts = Zählt
field_per_day = Höchstens pro Tag
field_for = Für
field_only_for = Nur für (optional)
used_today = { $count } heute verbraucht
set_quota = Kontingent festlegen
change_quota_set = Kontingent festlegen
change_quota_remove = Kontingent { $name } entfernen
error_quota_only = Für einen Einzelfall gib die E-Mail-Adresse einer Person, die ID eines Schlüssels oder den vollen Namen eines Agenten an.
error_month = Schreib einen Monat so: 2027-01.
caps = Ausgaben mit dem Schlüssel des Servers
caps_lead = Jede Person darf mit dem Schlüssel des Servers { $amount } im Monat ausgeben, wenn sie kein eigenes Limit hat.
field_cap = Monatslimit
everyone = Alle
change_cap_set = Limit für den Schlüssel des Servers festlegen
private_hosts = Private Hosts
private_hosts_lead = Adressen im eigenen Netz werden abgelehnt, außer diesen. Plugins, Anbieter, Verbindungen, Runner und Links aller Arbeitsbereiche dürfen sie erreichen.
private_host_allow = Diesen Host erlauben
runner_open = { $runner }: erlaubt
runner_closed = { $runner }: nicht erlaubt
cap_is_zero = Du darfst mit dem Schlüssel des Servers nichts ausgeben. Der Server-Admin kann dir ein Limit geben, oder der Arbeitsbereich nutzt einen eigenen Schlüssel.
reset_cap = Allgemeines Limit verwenden

## Findings

nav_findings = Befunde
findings_lead = Worum sich jemand kümmern muss. Ein Befund schließt sich von selbst, sobald die Ursache behoben ist.
findings_empty_title = Nichts zu tun
findings_empty_text = Eine Benachrichtigungsregel kann dir Bescheid geben, wenn sich das ändert.
the_workspace = diesen Arbeitsbereich
finding_stopped = Das Update von { $name } auf { $version } wurde gestoppt, und die installierte Version antwortet weiter. { $cause }
finding_high_risk = Der Agent { $agent } gehört zur hohen Risikoklasse.
finding_no_owner = Der Agent { $agent } hat kein zuständiges Team.
finding_no_budget = Kein Monatsbudget begrenzt, was dieser Arbeitsbereich für Modelle ausgibt.
finding_nearly_spent = 80 % des Monatsbudgets von { $amount } für { $whose } sind verbraucht.
finding_spent = Das Monatsbudget von { $amount } für { $whose } ist aufgebraucht, daher werden Modellaufrufe abgelehnt.
finding_undelivered = Die Benachrichtigung „{ $name }“ erreicht { $target } nicht. { $cause }
finding_runner = Ein Plugin kann auf diesem Server nicht laufen. { $cause }
finding_replica_silent = Ein Server mit Apps oder Plugins dieses Arbeitsbereichs antwortet nicht. Starte ihn wieder oder lass einen anderen sie übernehmen.
finding_reviewer_missing = Das Vier-Augen-Prinzip ist an, aber nur ein Mitglied kann Anträge prüfen. Mache ein weiteres zum Admin, sonst warten Anträge vergeblich.

## Notifications

notifications = Benachrichtigungen
notifications_lead = Erfahre von Freigaben, Budgets, Befunden und Vorgängen per E-Mail, in einem Chat-Kanal oder per Webhook. Keine Nachricht enthält, was ein Vorgang gelesen oder geschrieben hat.
add_notification = Regel hinzufügen
field_events = Ereignisse
field_channel = Kanal
field_webhook = Webhook
recipients_hint = Adressen, durch Kommas getrennt.
webhook_hint = Eine Adresse, die jedes Ereignis als signiertes JSON erhält.
send_test = Test senden
test_sent = Ein Test ist unterwegs.
event_approval = Etwas wartet auf Freigabe
event_budget = Ein Budget ist fast oder ganz aufgebraucht
event_finding = Ein neuer Befund
event_job_failed = Der Vorgang eines Agenten schlägt fehl
event_job_done = Der Vorgang eines Agenten ist fertig
notice_call = { $who } wartet auf die Freigabe, { $function } aufzurufen.
notice_change = { $who } bittet um Freigabe: { $title }
notice_job_done = { $name } hat einen Vorgang abgeschlossen.
notice_job_failed = Ein Vorgang von { $name } ist fehlgeschlagen. { $cause }
notice_test = Das ist ein Test der Benachrichtigung „{ $name }“.
channels = Chat-Kanäle
channels_lead = Lade deine Slack-App in einen Kanal ein und verknüpfe ihn dann hier. Die App selbst fügst du hinzu unter:
field_channel_name = Kanal, etwa #ops
bind_channel = Kanal verknüpfen
add_slack = Slack hinzufügen
field_bot_token = Bot-Token
bot_token_hint = Mit den Scopes chat:write, channels:read und groups:read.
field_signing_secret = Signatur-Secret (optional)
signing_secret_hint = Nötig, wenn eine Erwähnung einen Agenten starten soll.
field_chat_api = API-Adresse (optional)
chat_api_hint = Nur für einen anderen Chat mit der API von Slack.
slack_request_url = Request-URL für Erwähnungen: { $url }
change_notification_add = Benachrichtigung „{ $name }“ hinzufügen
change_notification_remove = Benachrichtigung „{ $name }“ entfernen
change_channel_bind = Kanal { $name } verknüpfen
change_channel_unbind = Verknüpfung mit dem Kanal { $name } lösen
error_notification = Wähle mindestens ein Ereignis und dazu einen Kanal, einen Webhook oder bis zu { $limit } E-Mail-Adressen.
error_needs_mail_server = E-Mails an { $address } brauchen einen Mailserver. Füge unter „Verbindungen“ einen hinzu.
error_mail_server = Der Mailserver hat es nicht angenommen ({ $cause }). Prüfe Port, Verschlüsselung und Passwort.
error_channel_unbound = Der Kanal { $name } ist nicht verknüpft. Verknüpfe ihn zuerst.
error_not_in_channel = Die App des Chats ist in keinem Kanal namens { $name }. Lade sie dorthin ein und versuch es noch einmal.
error_no_chat = Es gibt keine Chat-Verbindung. Füge zuerst Slack unter „Verbindungen“ hinzu.
error_chat_refused = Der Chat hat abgelehnt ({ $code }). Prüfe das Token und ob die App in den Kanal eingeladen wurde.
error_bot_token = Füge das Bot-Token der App ein. Bei Slack beginnt es mit xoxb-.
error_web_address = Gib eine Adresse an, die mit https:// oder http:// beginnt.
error_connection_kind = Die Verbindung { $name } ist von einer anderen Art.
error_choose_connection = Nenne eine dieser Verbindungen: { $names }
chat_hint_own_provider = Wenn du fragst, geht dieses Gespräch an den eigenen Anbieter des Arbeitsbereichs unter { $url }.
chat_hint_unseen_provider = Wenn du fragst, geht dieses Gespräch an den Modellanbieter, den ein Admin gewählt hat.
error_records_taken = Ein anderes Plugin füllt die Sammlung { $name }.
reply_job_failed = Das hat nicht geklappt. Ein Admin sieht den Grund in Countersign, in { $job }.
renew_connection = Zugangsdaten ersetzen
renew_connection_lead = Die Apps und Plugins mit dieser Verbindung werden neu gestartet.

## The setup assistant

setup_offer_title = Frag auch nach Plugins, Regeln und Ausgaben
setup_offer_text = Der Einrichtungsassistent erklärt diesen Arbeitsbereich, plant Änderungen zur Freigabe und entwirft Regeln aus einem Satz.
setup_offer_privacy = Dein Modellanbieter sieht dann Namen und Zustand von Plugins, Agenten und Einstellungen, deine Regeln und Kontingente sowie offene Befunde. Nie sieht er ein Secret, den Wert einer Einstellung oder was ein Vorgang gelesen oder geschrieben hat.
turn_on_setup = Einrichtungsassistenten einschalten
error_setup_off = Der Einrichtungsassistent ist nicht eingeschaltet: Er muss installiert sein und die Einrichtung lesen dürfen.
setup_needs_person = Diesen Vorgang hat keine Person gestartet. Einrichtung und Pläne gibt es nur für eine Person, die den Assistenten selbst fragt.
change_setup_read = { $name } hat die Einrichtung gelesen
tool_setup_overview = Ansehen, was eingerichtet ist
tool_setup_why = Herausfinden, warum ein Vorgang verweigert wurde
tool_setup_starters = Agenten zum Ausprobieren auflisten
tool_setup_functions = Funktionen und ihre Argumente nachschlagen
tool_setup_check = Die Bedingung einer Regel prüfen
tool_setup_rule = Eine Regel entwerfen
tool_setup_plan = Änderungen planen
command_install = Die Installation eines Plugins planen
command_budget = Ein Monatsbudget planen
form_in_console = In der Konsole öffnet das ein Formular.
your_setup = Deine Einrichtung
what_is_set_up = Was eingerichtet ist
next_steps = Nächste Schritte
part_needs = Ausgelassen: Dafür braucht es die Berechtigung { $permission }.
setup_plugin =
    { $count ->
        [one] { $name } { $version } mit einer Funktion
       *[other] { $name } { $version } mit { $count } Funktionen
    }
setup_settings = seine Einstellungen: { $names }
setup_does_not_start = startet nicht
setup_owner = verantwortet von { $owner }
setup_runner_ready = Der eingebaute Runner kann Apps und Plugins ausführen.
setup_four_eyes_on = Das Vier-Augen-Prinzip ist an.
setup_four_eyes_off = Das Vier-Augen-Prinzip ist aus.
setup_rule = Regel { $number }: { $rule }
setup_functions = { $count } Funktionen
setup_limits = Budget und Kontingente
setup_checks = Prüfungen
setup_check = { $about } – { $answer }
setup_on_hub = Noch nicht vom Hub installiert
setup_blocked = { $name } wollte einen nicht freigegebenen Host erreichen und wurde blockiert.
setup_undelivered = Die Benachrichtigung „{ $name }“ lässt sich nicht zustellen.
risk_allows_all = Regel { $number } erlaubt zerstörende Aufrufe ohne Nachfrage.
risk_unconfined = Apps und Plugins laufen ohne Sandbox.
check_model = Der Assistent hat ein Modell
check_budget = Ein Monatsbudget ist gesetzt
check_plugin = Ein Plugin mit Werkzeugen ist installiert
check_notified = Jemand erfährt von Freigaben
check_shadow = Keine Regel wartet im Schatten
check_four_eyes = Lockerungen brauchen einen zweiten Admin
next_findings =
    { $count ->
        [one] Behebe den offenen Befund
       *[other] Behebe die { $count } offenen Befunde
    }
next_model = Speichere einen Schlüssel, damit Assistent und Agenten ein Modell haben
next_budget = Setze ein Monatsbudget
next_plugin = Installiere ein erstes Plugin vom Hub
next_notified = Lass jemanden benachrichtigen, wenn etwas auf Freigabe wartet
next_shadow = Spiele jede Schattenregel durch und schalte sie ein oder entferne sie
next_four_eyes = Schalte das Vier-Augen-Prinzip ein
why_step = { $function } – { $what }
why_refused = verweigert. { $reason }
why_denied = abgelehnt von { $who }. Grund der Nachfrage: { $reason }
why_waiting = wartet auf Freigabe. Grund der Nachfrage: { $reason }
why_unanswered = niemand hat rechtzeitig geantwortet. Grund der Nachfrage: { $reason }
why_failed = das Plugin hat mit einem Fehler geantwortet, den die Seite des Vorgangs zeigt.
why_not_sent = das Plugin war nicht erreichbar.
why_unknown = das Plugin hat den Aufruf erhalten und nie geantwortet.
why_hook = Das Richtlinien-Plugin { $plugin } hat widersprochen; seine Worte stehen auf der Seite des Vorgangs.
why_see_page = Er ist fehlgeschlagen. Die Seite des Vorgangs nennt den Grund.
why_nothing = Keiner seiner letzten Aufrufe wurde verweigert oder abgelehnt oder schlug fehl.
starter_ready = Bereit zum Start
starter_install = Installiere { $source }
starter_configure = Gib { $name } die nötigen Einstellungen, Secrets und Verbindungen
starter_grant = Gewähre { $name } die verlangten Rechte
condition_is_valid = Das können Regeln ausdrücken.
field_sentence = Die Regel in einem Satz
draft_rule = Regel entwerfen
plan = Plan
review_plan = Plan prüfen
plan_needs_approval = Ein Plan ändert nichts, bis ihn jemand freigibt.
plan_examples = Beispiele, an denen die Regel geprüft wurde
plan_replay = Wäre sie letzte Woche an gewesen
example_matches = Trifft zu
example_does_not_match = Trifft nicht zu
plan_grants_nothing = { $name } verlangt Rechte, die ein Plan nicht vergeben kann; seine Installation hält daher an. Ein Admin installiert es unter „Plugins“ oder mit: { $command }
error_in_step = Schritt { $number }: { $problem }
error_plan_summary = Sag in einem Satz, wofür der Plan ist.
error_plan_size = Ein Plan hat 1 bis { $limit } Änderungen und höchstens ein Durchspielen, und er muss sich ganz anzeigen lassen. Teile ihn auf.
error_plan_operation = { $op } kann nicht in einem Plan stehen; das erledigt eine Person in der Konsole. Möglich sind: { $all }
error_plan_field = Ein Plan kann „{ $field }“ in { $op } nicht setzen. Möglich sind: { $all }
error_plan_itself = Ein Plan darf nicht den Einrichtungsassistenten selbst betreffen.
error_plan_source = Ein Plan installiert von hub:NAME oder von einer Adresse ohne Parameter, die die Person eingegeben hat.
error_plan_marketplace = Diese Quelle ist ein Marketplace, aus dem ein Plan nicht installiert.
error_plan_removal = Ein Plan entfernt nichts, daher braucht ein Budget sein monthly_usd.
error_plan_loosens = Das könnte die Richtlinie lockern, was ein Plan nie tut.
error_plan_keeps_rules = Ein Plan muss jede eingeschaltete Regel lassen, wie sie ist, darf keine entfernen und muss die Reihenfolge behalten.
error_plan_plain_rule = Ein Plan kann nur eine einfache Regel im Schattenmodus (mode: shadow) hinzufügen, ohne preset, origin, after oder switch.
error_rule_covers_nothing = Keine installierte Funktion passt.
error_rules_cannot_say = { $problem } Regeln können nur Argumente, Funktion, Aufrufer, Auslöser und Zeit eines Aufrufs prüfen. Verlangt der Satz ein Urteil, etwa über Ton oder Sinn, können Regeln das nicht ausdrücken.
error_examples_needed = Gib die Argumente mindestens eines Aufrufs unter must_match und eines unter must_not_match an.
error_example_missed = Die Bedingung ist falsch für { $example }, worauf sie zutreffen soll. Sie muss für die Aufrufe wahr sein, für die die Regel gilt.
error_example_hit = Die Bedingung ist wahr für { $example } oder scheitert daran, soll aber nicht zutreffen. Sichere optionale Argumente mit has() ab.
error_plan_policy_first = Setze diesen Schritt vor die anderen Änderungen des Plans an der Richtlinie.
setup_no_engine = Es gibt keinen Docker-Runner.
setup_engines = Docker-Runner: { $names }

## Compose files and recipes

compose_no_services = Das ist keine Compose-Datei: Sie hat keine „services“.
compose_no_port = Sie nennt keinen Port, an dem eine Webseite bereitsteht. Gib den Dienst und den Port an, den man öffnet.
compose_unsupported = „{ $key }“ wird nicht unterstützt. Lass es weg oder schreibe, wofür es steht, in die Datei selbst.
compose_invalid = „{ $text }“ kann hier nicht verwendet werden.
compose_image = Der Name eines Images ist nötig, und „{ $text }“ ist keiner.
compose_needs_file = Die Datei { $file } ist nötig. Gib ihren Text bei diesem Mount unter „content“ an.
compose_asks_for_host = Sie verlangt Zugriff auf den Rechner selbst, was nur ein Server-Admin erlauben kann: { $what }
compose_missing = Das Rezept braucht Werte für { $names }. Trage sie im Rezept-Editor unter [containers.variables] ein.
recipe_one_address = Eine App hat eine Adresse, deshalb sind diese Teile von außen nicht erreichbar: { $others }
recipe_program_or_containers = Ein Rezept hat entweder [program] oder [containers].
error_recipe_built_in = Ein eingebautes Rezept kann nicht entfernt werden.
error_recipe_no_compose = Dieses Rezept läuft ohne Docker, auf dem eingebauten Runner.
error_template_index = Das ist nicht Coolifys Vorlagenindex, also die JSON-Datei service-templates-latest.json ({ $cause }).
error_one_word = Gib ein Wort aus Buchstaben, Ziffern, Punkten und Bindestrichen an.
change_recipe_save = Rezept { $name } speichern
change_recipe_remove = Rezept { $name } entfernen
change_source_add = { $name } zum Katalog hinzufügen
change_source_remove = { $name } aus dem Katalog nehmen
field_parts = Lädt und startet
field_host_access = Zugriff auf den Rechner
field_recipes = Rezepte
field_uses = Kann nutzen
outside_mail = Einen Mailserver
outside_storage = S3-Speicher
outside_domain = Eine Domain mit HTTPS
about_outside_services = So richtest du das ein
add_your_own = Eigene hinzufügen
own_lead = Bring eine App mit, die der Katalog nicht hat. Niemand hat sie geprüft, füge also nur hinzu, was du für vertrauenswürdig hältst.
from_a_link = Von einem Link
link_hint = Ein Repository, ein Hugging Face Space oder eine Seite mit einer Anleitung.
read_link = Link lesen
from_compose = Aus einer Compose-Datei
field_compose = Compose-Datei
compose_hint = Ihre Ports, Netzwerke und Neustartregeln werden durch unsere ersetzt. Ordner daneben werden zu den Daten der App.
field_service = Dienst, den man öffnet
field_port = Sein Port
permit_host = Erlauben, was es vom Rechner verlangt. Es könnte dann den ganzen Server übernehmen.
add_recipe = Rezept hinzufügen
sources_panel = Coolifys Vorlagen
field_index = Adresse oder Text des Index
index_hint = Die Datei service-templates-latest.json aus Coolifys Repository.
add_source = Vorlagen hinzufügen
source_counts = { $imported } importiert, { $refused } abgelehnt
edit_recipe = Rezept bearbeiten
field_recipe = Rezept
recipe_hint = Speichern ändert keine laufende App. Apps aus diesem Rezept wird ein Update angeboten.
remove_recipe = Rezept dieses Arbeitsbereichs entfernen
compose_nested_folders = Zwei Dienste teilen Dateien über { $inner }, das in { $outer } liegt. Gib ihnen stattdessen ein benanntes Volume.
recipe_keeps_nothing = Sie nennt keinen Ort für ihre Daten. Was darin gespeichert wird, kann bei jedem Neustart verloren gehen und ist in keiner Sicherung.

## Links

tool_link_read = Einen Link lesen
tool_link_allow = Einen Link erlauben
error_link_not_typed = Die Person hat diesen Link nicht getippt, deshalb wurde er nicht abgerufen. Falls nötig, frage sie mit link_allow.
link_no_recipe = Dort fand sich keine Compose-Datei, kein Docker-Befehl, kein Dockerfile und kein Paket mit Startbefehl.
change_link = Einen Link lesen, den du nicht getippt hast
effect_link = Der Server ruft diese Adresse ab. Wer die Seite betreibt, sieht sie vollständig.
button_link = Lesen

## Docker runners

runner_needs_docker = Dafür braucht es Docker. Installiere es auf dem Server (docs.docker.com/engine/install) oder füge unter Einstellungen, Runner einen Rechner mit Docker hinzu.
runner_docker_closed = Docker auf diesem Server lässt Countersign nicht herein ({ $cause }). Starte es und nimm den Benutzer des Servers in die Gruppe docker auf.
runner_needs_compose = Der Server braucht Dockers Kommandozeile mit Compose 2.24 oder neuer (docs.docker.com/compose/install).
problem_engine_silent = Docker auf „{ $name }“ antwortet nicht: { $cause }
problem_docker = Docker meldet: { $said }
error_runner_address = Gib eine Adresse wie { $example } an.
error_runner_public = Über TLS lägen die Ports der Apps auf diesem Rechner offen im Internet. Nutze dafür SSH.
error_runner_certificates = Gib den Text von ca.pem, cert.pem und key.pem in dieser Reihenfolge an.
error_in_use_by = Die App { $name } nutzt es noch.
error_other_runner = Das Rezept hat zwischen Docker und dem eingebauten Runner gewechselt, die Daten würden nicht übernommen. Starte es als neue App.
runner_added = Runner { $name } hinzufügen
runner_removed = Runner { $name } entfernen
engines_lead = Docker führt die Rezepte aus, die der eingebaute Runner nicht kann. Eine Engine auf diesem Server wird von selbst gefunden.
this_server = Dieser Server
authorise_key = Füge diese Zeile in ~/.ssh/authorized_keys dieses Benutzers ein:
add_ssh_runner = Rechner über SSH hinzufügen
add_tls_runner = Rechner über TLS hinzufügen
tls_runner_lead = Nur für ein privates Netz, dem du vertraust: Jeder darin erreicht den Port einer App direkt.
field_certificates = Zertifikate und Schlüssel
finding_runner_silent = Docker auf „{ $name }“ antwortet nicht, deshalb sind die Apps dort nicht erreichbar.

## Backups and updates

tool_app_backup = Eine App sichern
tool_app_restore = Eine App wiederherstellen
tool_app_update = Eine App aktualisieren
tool_backup_list = Sicherungen einer App auflisten
change_backup = { $name } sichern
change_restore = { $name } wiederherstellen
change_restore_new = { $name } als { $new } wiederherstellen
change_update = { $name } aktualisieren
change_settings = Einstellungen von { $name } ändern
change_backup_place = Festlegen, wohin Sicherungen gehen
change_kit = Notfallpaket herunterladen
effect_backup = Alles in der App wird kopiert und geprüft. Am Ende pausiert sie kurz.
effect_restore = Die App wird auf den Stand dieser Sicherung zurückgesetzt. Ihr jetziger Inhalt wird vorher gesichert.
effect_update = Die App wird zuerst gesichert und pausiert, während die neue Version ausprobiert wird. Startet sie nicht, bleibt alles, wie es war.
button_backup = Jetzt sichern
button_restore = Wiederherstellen
button_update = Aktualisieren
tick_restore = Ich verstehe, dass Änderungen seit der Sicherung verloren gehen.
tick_own_login = Zum Öffnen für alle: Ich habe die eigene Anmeldung der App eingerichtet, und nichts anderes wird sie schützen.
step_open_backup = Sicherung wird geöffnet
step_fetch_version = Version { $version } wird geladen
step_back_up = Daten werden kopiert
step_pause = App wird pausiert
step_verify = Sicherung wird geprüft
step_unpack = Sicherung wird neben den jetzigen Daten entpackt
step_try_version = Version { $version } wird mit dieser Kopie ausprobiert
step_left_over = Ihr Rechner antwortet nicht, deshalb bleiben ihre Daten dort als Überbleibsel
state_paused = Pausiert
problem_update = Version { $new } wurde nicht übernommen, die App bleibt mit ihren Daten auf { $old }. { $cause }
problem_restore = Nichts wurde wiederhergestellt, die App ist unverändert. { $cause }
problem_volume_dropped = Die neue Version hat keinen Platz für die Daten in „{ $name }“.
problem_no_room = Auf der Platte ist zu wenig Platz: { $needed } sind nötig, { $free } sind frei.
problem_disk = Eine Datei ließ sich nicht lesen oder schreiben: { $cause }
problem_storage_refused = Der Speicherdienst lehnt ab ({ $code }). Prüfe den Bucket und die Schlüssel unter Verbindungen.
problem_read_back = Was an den Sicherungsort geschrieben wurde, kam beim Lesen anders zurück. Der Speicher könnte defekt sein.
problem_place_missing = Der Sicherungsort { $place } ist nicht da. Falls es ein Laufwerk ist, schließe es wieder an.
problem_backup_damaged = Die Sicherungen sind beschädigt oder nicht lesbar: { $cause }
problem_backup_partial = Einige Dateien der App ließen sich nicht lesen, deshalb ist dies keine Sicherung.
error_no_backup = Diese Sicherung gibt es nicht.
error_app_busy = An { $name } wird gerade schon gearbeitet. Versuche es erneut, wenn das beendet ist.
error_never_ran = { $name } lief noch nie und hat deshalb noch keine Daten.
error_up_to_date = { $name } hat bereits die Version des Katalogs.
error_backups_kept = Behalte zwischen 1 und { $limit } Sicherungen.
error_backup_folder = Gib den vollständigen Pfad eines Ordners an, den es auf dem Server gibt, außerhalb seines Datenordners.
error_one_place = Wähle entweder eine Verbindung oder einen Ordner.
error_holds_backups = Dorthin gehen die Sicherungen. Wähle zuerst einen anderen Ort für sie.
error_endpoint = Gib die Adresse des Dienstes ohne Bucket und Pfad an, etwa https://s3.eu-central-1.amazonaws.com.
backup_asked = auf Wunsch
backup_scheduled = planmäßig
backup_before_restore = vor einer Wiederherstellung
backup_before_update = vor einem Update
backup_label = { $time } · { $reason }
backups = Sicherungen
no_backup_yet = Noch keine
backups_empty = Es gibt noch keine Sicherung. Eine behaltene App wird jede Nacht gesichert.
the_latest_backup = Die neueste
go_back_panel = Zu einer Sicherung zurückkehren
restore_new = Als neue App wiederherstellen
restore_new_lead = Sieh dir einen alten Stand an, ohne diese App zu ändern.
field_backup = Sicherung
field_last_backup = Letzte Sicherung
field_backups = Sichern
field_backups_kept = Aufbewahrte Sicherungen
field_backup_place = Sicherungen gehen nach
field_auto_update = Automatische Updates
field_status_page = Öffentliche Statusseite
status_page_hint = Jeder mit der Adresse sieht den Namen der App und ob sie erreichbar war.
auto_update_hint = Nachts, nach einer Sicherung. Eines, das nicht startet, wird zurückgenommen.
every_hour = Jede Stunde
every_day = Jede Nacht
every_week = Jede Woche
only_when_asked = Nur auf Wunsch
general = Allgemein
generated_values = Erzeugte Werte
app_connections_lead = Die App erhält den Schlüssel der Verbindung und wird neu gestartet.
give_connection = Der App geben
take_connection_back = Zurücknehmen
place_server = Der Datenordner des Servers
place_panel = Wohin Sicherungen gehen
place_lead = Sicherungen sind verschlüsselt. Wähle einen Ort, der diesen Server überdauert: Speicher bei einem externen Dienst oder eine andere Platte.
field_storage = Speicher
on_this_server = Auf diesem Server
field_backup_folder = Ordner auf dem Server
backup_folder_hint = Etwa /mnt/backup. Leer lassen für den Datenordner des Servers.
add_storage = S3-Speicher hinzufügen
field_endpoint = Endpunkt
field_bucket = Bucket
field_key_id = Zugriffsschlüssel-ID
field_secret_key = Geheimer Schlüssel
field_region = Region
kit_panel = Notfallpaket
kit_explained = Geht dieser Server verloren, öffnet nur diese Datei die Sicherungen. Bewahre sie woanders auf, etwa in einem Passwortmanager oder auf Papier.
kit_fetched = Heruntergeladen
kit_lead = Countersigns Notfallpaket. Wer es hat, kann alle Sicherungen lesen. Installiere restic 0.14 oder neuer und lade diese Datei mit: . ./countersign-recovery-kit.txt
kit_commands = $BACKUPS ist der letzte Ort oben; für einen früheren nimm stattdessen dessen Zeilen. Jede App hat dort einen Ordner, auch spätere. Diese Befehle entpacken die jeweils neueste Sicherung:
finding_kit = Das Notfallpaket wurde nicht heruntergeladen. Ohne es sind die Sicherungen nicht lesbar, falls dieser Server verloren geht.
finding_shared_disk = Die Sicherungen liegen auf derselben Platte wie die Daten, beides ginge zusammen verloren.
finding_low_space = Die Platte des Servers ist fast voll.
finding_low_backup_space = Die Platte mit den Sicherungen ist fast voll.
finding_backup_failed = Die letzte Sicherung von { $name } ist fehlgeschlagen. { $cause }
status_up = Erreichbar
status_down = Nicht erreichbar
uptime_summary = Erreichbar bei { $percent } % der Prüfungen der letzten { $days } Tage.
not_checked = Nicht geprüft
finding_backup_overdue = Von { $name } gibt es keine aktuelle Sicherung.
app_events = Ereignisse
field_event_source = Sendet Ereignisse als
app_events_hint = Die App bekommt Adresse und Secret dieser Quelle und wird neu gestartet. Ihre Ereignisse können Agenten starten.
no_event_source = Sendet keine

## Leftovers

tool_leftover_list = Nach Überbleibseln suchen
tool_leftover_remove = Ein Überbleibsel entfernen
leftovers = Überbleibsel
leftovers_lead = Was entfernte Apps in deinem Speicher und auf deinen Rechnern hinterlassen haben. Aufgeführt ist nur, was dieser Arbeitsbereich angelegt hat.
leftovers_empty = Nichts ist übrig geblieben.
leftover_backups = Sicherungen von { $name }, in: { $place }
leftover_volume = Die Daten „{ $name }“ auf { $place }
leftover_container = Das Programm „{ $name }“ auf { $place }
field_leftover = Überbleibsel
change_leftover = Ein Überbleibsel entfernen
effect_leftover = Es gehört zu keiner App mehr und wird gelöscht. Das lässt sich nicht rückgängig machen.
button_leftover = Überbleibsel entfernen
tick_leftover = Ich verstehe, dass es endgültig gelöscht wird.
problem_replica_down = Der Server, auf dem es läuft, antwortet nicht.
call_misplaced = Die Plugins des Arbeitsbereichs sind gerade auf einen anderen Server umgezogen. Nichts wurde gesendet; versuche es noch einmal.
step_await_replica = Warten auf den Server, auf dem sie läuft und der nicht antwortet

## The manual

manual_lead = Der Assistent nutzt für seine Antworten dieselben Seiten. Sie sind auf Englisch.
manual_no_match = Dazu steht nichts im Handbuch. Es ist auf Englisch, versuch es also mit englischen Wörtern.
field_question = Deine Frage
api_reference = API-Referenz
api_reference_lead = Alle Operationen, wie du sie über die API und die Kommandozeile aufrufst.
tab_api = API
command_line = Kommandozeile
field_permission = Berechtigung
field_credentials = Zugangsdaten
field_output = Ausgabe
server_admin = Server-Admin
credentials_any = Alle, auch API-Schlüssel
credentials_person = Sitzung oder Token einer Person
credentials_consent = Eine Sitzung oder ein Token, das freigeben darf
required = erforderlich
optional = optional

## Errors

error_internal = Auf dem Server ist etwas schiefgegangen. Versuch es noch einmal. Passiert es wieder, steht der Grund im Log des Servers.
error_unauthenticated = Melde dich an oder sende ein gültiges Token als „Authorization: Bearer“.
error_permission = Dafür brauchst du die Berechtigung { $permission }. Ein Eigentümer des Arbeitsbereichs kann sie dir geben.
error_no_page = Unter dieser Adresse gibt es keine Seite.
error_no_operation = Es gibt keine Operation namens { $name }.
error_method = Verwende POST für diese Operation. Zum Lesen geht auch GET.
error_too_large = Die Anfrage überschreitet das Limit von { $limit } Bytes.
error_json = Die Anfrage ist kein gültiges JSON: { $cause }
error_not_an_object = Die Eingabe muss ein JSON-Objekt sein.
error_nul = Die Eingabe enthält ein NUL-Zeichen.
error_input = Die Eingabe ist ungültig: { $cause }
error_name = Ein Name braucht 1 bis { $limit } sichtbare Zeichen und darf nicht nur aus Punkten bestehen.
error_not_ticked = Es wurde nichts geändert. Setze zuerst das Häkchen: { $text }
error_expired = Das ist abgelaufen, daher wurde nichts geändert. Frag noch einmal.
error_decided = Das wurde schon beantwortet, daher ist nichts weiter passiert.
error_email = Das ist keine E-Mail-Adresse.
error_email_taken = Für { $email } gibt es schon ein Konto.
error_no_account = Für { $email } gibt es kein Konto.
error_password_length = Ein Passwort braucht { $min } bis { $max } Zeichen.
error_current_password = Das ist nicht dein aktuelles Passwort.
error_sign_in = Die E-Mail-Adresse oder das Passwort ist falsch.
error_too_many_guesses = Zu viele Versuche. Probier es in { $wait } noch einmal.
error_first_run_link = Dieser Link gilt nicht mehr. Hat der Server noch keinen Admin, starte ihn neu und öffne den neuen Link, den er ausgibt.
error_no_workspace = Diesen Arbeitsbereich gibt es nicht.
error_too_many_workspaces = Eine Person kann in höchstens { $limit } Arbeitsbereichen sein.
error_no_job = Diesen Vorgang gibt es nicht.
error_key_refused = OpenRouter akzeptiert diesen Schlüssel nicht. Kopiere ihn noch einmal vollständig. Er beginnt mit sk-or-.
error_key_unchecked = OpenRouter war nicht erreichbar, daher wurde der Schlüssel weder geprüft noch gespeichert. Versuch es gleich noch einmal.
error_no_key = Dieser Arbeitsbereich hat keinen eigenen Schlüssel.
error_no_app = Hier gibt es keine App namens „{ $name }“.
error_no_recipe = Im Katalog gibt es keine App namens „{ $name }“.
error_recipe_or_app = Gib entweder „recipe“ für eine neue App an oder „app“ für eine gestoppte. „name“ gilt nur für neue Apps.
error_name_taken = Es gibt schon eine App namens „{ $name }“. Wähle einen anderen Namen.
error_already_started = { $name } ist schon gestartet.
error_not_started = { $name } läuft nicht.
error_already_kept = { $name } wird schon dauerhaft behalten.
error_being_removed = { $name } wird gerade entfernt.
error_too_many_trials = Es sind höchstens { $limit } Testläufe gleichzeitig möglich. Stoppe oder behalte zuerst eine der Apps.
error_no_login = { $name } hat keine eigene Anmeldung, daher können nur Mitglieder die App öffnen.
error_no_app_here = Unter dieser Adresse gibt es keine App.
error_app_down = Diese App läuft gerade nicht. Den Grund findest du auf ihrer Seite in Countersign.
error_ticket = Dieser Link ist abgelaufen. Öffne die App noch einmal über Countersign.
error_members_only = Diese App ist nur für Mitglieder ihres Arbeitsbereichs. Lade die Seite neu, um dich anzumelden.
error_cross_site = Diese Anfrage kam von einer anderen Website und wurde abgelehnt.
error_no_conversation = Diese Unterhaltung gibt es nicht.
error_no_card = Diese Karte gibt es nicht.
error_card_signature = Die Signatur gehört nicht zu dieser Karte, daher wurde nichts geändert.
error_asked_already = Die Person wurde zu genau dieser Änderung schon gefragt und hat nicht zugestimmt. Frag nicht noch einmal.
error_no_tool = Es gibt kein Werkzeug namens { $name }.
error_no_command = Diesen Befehl gibt es nicht. Zur Auswahl stehen: { $commands }
error_command_argument = Schreibe hinter /{ $command }, worum es geht, etwa einen Namen.
error_no_model = Der Assistent ist auf diesem Server nicht eingerichtet. Kurzbefehle funktionieren auch ohne ihn, etwa /find Kalender.
error_message_empty = Schreib zuerst etwas.
error_message_long = Die Nachricht hat { $length } Zeichen, erlaubt sind { $limit }. Kürze sie und sende sie noch einmal.
error_message_has_key = Die Nachricht scheint einen Schlüssel zu enthalten und wurde daher weder gespeichert noch gesendet. Schlüssel gehören in die Einstellungen.
error_too_many_messages = Das waren zu viele Nachrichten in kurzer Zeit. Versuch es in { $wait } noch einmal.
error_nothing_to_retry = Es gibt nichts zu wiederholen.
error_consent = Das kannst nur du selbst tun: in der Konsole oder mit einem persönlichen Token, das freigeben darf.
error_stale = Es wurde nichts geändert, weil das Angezeigte nicht mehr aktuell ist. Frag noch einmal.
error_not_for_keys = Mit einem API-Schlüssel geht das nicht. Das muss eine Person tun.
error_server_admin = Das kann nur ein Server-Admin.
error_account_gone = Dieses Konto gibt es nicht mehr.
error_note_long = Der Text überschreitet das Limit von { $limit } Zeichen.
error_day = Gib ein Datum wie 2027-01-31 an.
error_days = Gib 1 bis { $limit } Tage an oder lass die Angabe weg.
error_personal_workspace = Das geht nur in Teams, und dies ist dein persönlicher Arbeitsbereich.
error_no_member = { $email } ist hier nicht Mitglied.
error_already_member = { $email } ist schon Mitglied.
error_owners_only = Nur ein Eigentümer kann Eigentümer ernennen, ändern oder entfernen.
error_owner_has_all = Ein Eigentümer hat immer alle Berechtigungen.
error_last_owner = Ein Team braucht einen Eigentümer. Mach zuerst jemand anderen zum Eigentümer.
error_no_invitation = Für { $email } gibt es keine offene Einladung.
error_invitation_link = Diese Einladung gilt nicht mehr: Sie wurde schon genutzt, ist abgelaufen oder wurde widerrufen. Bitte um eine neue.
error_invitation_for_other = Diese Einladung ist für { $email }. Melde dich mit dieser Adresse an.
error_reset_link = Dieser Link gilt nicht mehr. Fordere auf der Anmeldeseite einen neuen an.
error_no_credential = Dieses Token oder diesen Schlüssel gibt es nicht.
error_too_many_credentials = Eine Person kann höchstens { $limit } Tokens und Schlüssel haben. Widerrufe zuerst einige.
error_team_has_apps = Das Team hat noch Apps, zum Beispiel { $name }. Entferne sie zuerst.
error_account_has_apps = In deinem persönlichen Arbeitsbereich gibt es noch Apps, zum Beispiel { $name }. Entferne sie zuerst.
error_sole_owner = Du bist der einzige Eigentümer von { $team }. Mach zuerst jemand anderen zum Eigentümer oder lösche das Team.
error_last_server_admin = Du bist der einzige Server-Admin, und andere nutzen diesen Server noch. Füge zuerst einen weiteren hinzu: countersign admin add-user EMAIL --server-admin
error_no_change = Diesen Antrag gibt es nicht.
error_not_requester = Nur wer einen Antrag gestellt hat, kann ihn zurückziehen. Du kannst ihn stattdessen ablehnen.
error_change_moved = Es wurde nichts ausgeführt, weil dieser Antrag jetzt etwas anderes bewirken würde als das, was du gesehen hast. Lies ihn noch einmal.
error_target_replaced = Die App, für die das gedacht war, gibt es nicht mehr. Eine andere trägt jetzt ihren Namen.
error_too_many_requests = { $limit } deiner Anträge warten schon. Zieh einige zurück oder warte, bis eine Person entscheidet.
error_reason_needed = Das lockert etwas und braucht daher eine Begründung.
error_own_request = Du hast diesen Antrag gestellt, daher muss ihn ein anderer Admin freigeben.
error_one_reviewer = Das Vier-Augen-Prinzip braucht zwei Mitglieder, die Änderungen prüfen dürfen.
error_invite_reviewer = Solange das Vier-Augen-Prinzip gilt, lade die Person als Mitglied ein. Ein zweiter Admin kann dann eine höhere Rolle freigeben.
error_private_address = { $host } ist eine private Adresse. Ein Server-Admin kann sie unter Server oder in COUNTERSIGN_ALLOW_HOSTS erlauben.
error_unreachable = { $host } ist nicht erreichbar: { $cause }
error_key_needed = Das Gateway braucht einen API-Schlüssel, und dies ist ein persönliches Token. Erstelle einen Schlüssel unter „Plugins“, „Verbinden“.
error_no_plugin = Hier gibt es kein Plugin namens { $name }.
error_no_package = Dieser Inhalt ist nicht mehr gespeichert. Prüfe die Quelle noch einmal.
error_no_call = Diesen angehaltenen Aufruf gibt es nicht.
error_no_rule = Es gibt keine Regel { $number }.
error_no_version = Diese Version der Richtlinie gibt es nicht.
error_no_folder = Diesen Ordner gibt es auf dem Server nicht. Gib seinen vollständigen Pfad an.
error_folder_reserved = Systemordner und die eigenen Daten des Servers lassen sich nicht teilen, ebenso wenig ein Ordner, der sie enthält.
error_folder_nested = Dieser Ordner liegt in einem geteilten Ordner oder enthält einen.
error_plugin_installed = Ein Plugin namens { $name } ist schon installiert.
error_package_large = Ein Plugin kann höchstens { $files } Dateien mit insgesamt { $bytes } Bytes haben.
error_measure =
    Die Funktionen des Servers { $server } ließen sich nicht auflisten. { $cause }
    { $log }
error_host = „{ $host }“ ist kein Host wie api.example.com, db.example.com:5432 oder *.example.com.
error_setting = { $name } muss { $wanted } sein.
error_secret_length = Ein Secret darf weder leer noch länger als { $limit } Bytes sein.
error_requirement = requirements.txt darf nur Pakete, Versionen, Marker und Hashes nennen, enthält aber „{ $text }“.
error_allowance = Eine Regel verlangt bei diesem Aufruf eine Nachfrage, daher braucht jeder einzelne eine eigene Freigabe.
error_policy_moved = Die Richtlinie hat sich geändert, seit dies vorbereitet wurde, daher lässt es sich nicht speichern. Beginne neu mit der aktuellen Richtlinie.
error_in_rule = Regel { $number }: { $problem }
error_yaml = Das YAML lässt sich nicht verwenden: { $cause }
error_no_leftover = Dieses Überbleibsel gibt es nicht.
error_being_restored = Aus diesen Sicherungen wird gerade eine neue App erstellt. Versuche es erneut, wenn das beendet ist.
error_private_host = Bitte genau einen Host angeben, etwa nas.local oder 192.168.1.20:11434.
error_amount = Schreib einen Betrag in Dollar wie 1000 oder 12,50. Lass Tausendertrennzeichen weg: 1.000 und 1,000 könnten auch einen Dollar meinen.
error_alias_without_key = Der Modell-Alias { $alias } braucht einen OpenRouter-Schlüssel. Ein Admin kann ihn unter Einstellungen, KI speichern.
error_remove_secret_first = { $name } ist Teil der Richtlinie, und das Vier-Augen-Prinzip ist an. Entferne zuerst das Secret; das gibt ein zweiter Admin frei.
error_plan_empty = Ein Plan braucht mindestens eine Änderung.
error_not_json = Das ist kein gültiges JSON, in Zeile { $line }, Spalte { $column }. Namen und Texte brauchen doppelte Anführungszeichen.
error_no_lock = Dieses Rezept ist nicht für den Prozessor dieses Servers: Ihm fehlt die Datei { $file }.
error_conda_lock = Jede Zeile von { $file } muss PLATTFORM/DATEI#SHA256 lauten, eine lautet aber „{ $text }“.
error_no_allowance = Das ist nicht mehr für eine Stunde erlaubt.
error_no_backup_yet = Diese App hat noch keine Sicherung.
error_no_repository = Die Sicherungen der App sind nicht an diesem Ort: { $place }. Lege sie dorthin zurück oder wähle eine Sicherung von einem anderen Ort.
error_leftover_in_use = Das Programm „{ $name }“ hält diese Daten noch. Entferne es zuerst.
error_folder_closed = Der Server darf nicht in { $folder } schreiben. Übergib den Ordner dem Benutzer des Servers mit der Nummer { $user }, etwa mit chown.
error_conda_channels = Auf dem Server muss channel_alias von micromamba eine Adresse sein, die keine Anmeldung braucht.
error_no_password = Gib das neue Passwort, das neue Token oder den neuen Schlüssel ein.
error_no_user_in_chat = Eine Chat-Verbindung hat nur ein Token. Lass den Benutzer weg.
error_user_in_host = Mit einem anderen Benutzer würde das Plugin { $name } einen anderen Host erreichen. Füge eine neue Verbindung hinzu und gib sie ihm.
