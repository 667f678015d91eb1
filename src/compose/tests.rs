use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::*;
use crate::base::Language;

fn read(text: &str) -> Result<Compose, String> {
    let written =
        [("LOOP", "$LOOP$LOOP"), ("ROOT", "/"), ("EMPTY", "")].map(|(name, value)| (name.into(), value.into()));
    Compose::read(text, &Variables::sample(written.into()).unwrap()).map_err(|problem| problem.say(Language::English))
}

fn service(lines: &str) -> Result<Compose, String> {
    read(&format!("services:\n  web:\n    image: web\n    {}", lines.replace('\n', "\n    ")))
}

fn rendered(compose: &Compose) -> String {
    let address = [127, 0, 0, 1].into();
    compose.render(&Deployed { project: "p", volumes: "v", service: "web", port: 80, address, labels: &|_| json!({}) })
}

#[test]
fn variables_are_filled_as_compose_fills_them() {
    for (written, filled) in [
        ("${A:-one}", "one"),
        ("${A:-${B:-two}}", "two"),
        ("${EMPTY-x}|${EMPTY:-x}|${ROOT:+x}|${A:+x}", "|x|x|"),
        ("$$HOME $1 $ ${ROOT}a", "$HOME $1 $ /a"),
        ("$SERVICE_URL_WEB_80/$SERVICE_FQDN_WEB", "https://app.example.com/app.example.com"),
        ("on", "on"),
    ] {
        let compose = service(&format!("environment:\n  X: {written}")).unwrap();
        assert_eq!(compose.services["web"].environment["X"], filled);
    }
    let compose = service("environment: ['A=${A:?}', 'B=$B', 'C=']").unwrap();
    assert_eq!(json!([compose.missing, compose.services["web"].environment]), json!([["A"], { "C": "" }]));
}

#[test]
fn a_generated_value_is_the_same_wherever_it_is_named_and_has_its_form() {
    let names = "environment: [SERVICE_PASSWORD_A, B=$SERVICE_PASSWORD_A, SERVICE_HEX_64_A, SERVICE_REALBASE64_A]";
    let compose = service(names).unwrap();
    let values = &compose.services["web"].environment;
    assert_eq!(values["B"], values["SERVICE_PASSWORD_A"]);
    assert_eq!(compose.generated.values().map(String::len).collect::<Vec<_>>(), [64, 32, 44]);
}

#[test]
fn what_asks_for_the_host_is_named_however_it_is_written() {
    for (lines, named) in [
        ("privileged: true", "privileged"),
        ("<<: { network_mode: host }", "network_mode host"),
        ("cap_add: [SYS_ADMIN]", "SYS_ADMIN"),
        ("security_opt: [no-new-privileges, 'seccomp:unconfined']", "unconfined"),
        ("volumes: ['/var/run/docker.sock:/s:ro']", "docker.sock"),
        ("volumes: ['${ROOT}etc:/e']", "/etc"),
        ("volumes: ['./a/../../b:/e']", "../b"),
        ("volumes: [{ type: volume, source: ~/x, target: /e }]", "~/x"),
    ] {
        assert!(service(lines).unwrap().host_access().concat().contains(named), "{lines}");
    }
    let harmless =
        "privileged: false\nsecurity_opt: ['no-new-privileges:true']\nvolumes: [./a:/a, /etc/localtime:/t, /b]";
    let compose = service(harmless).unwrap();
    assert_eq!((compose.host_access().len(), compose.volumes().len()), (0, 2));
}

#[test]
fn a_refusal_names_its_cause() {
    for (refusal, named) in [
        (service("env_file: .env"), "env_file"),
        (service("volumes_from: [other]"), "volumes_from"),
        (service("volumes: [./app.conf:/etc/app.conf]"), "./app.conf"),
        (service("command: $LOOP"), "$LOOP"),
        (service("command: ${OPEN"), "${OPEN"),
        (read("services: { web: { image: --privileged } }"), "--privileged"),
        (read("services: { web: { build: . } }"), "build"),
        (read("services: { web: { image: a } }\nvolumes: { a: { driver_opts: { device: / } } }"), "driver_opts"),
        (read("services: { web: { image: a } }\ninclude: [other.yml]"), "include"),
        (read("services: { a: { image: a, volumes: [./d:/d] }, b: { image: b, volumes: [./d/up:/u] } }"), "./d/up"),
        (read("just words"), "services"),
    ] {
        let refusal = refusal.err().unwrap();
        assert!(refusal.contains(named), "{refusal}");
    }
}

#[test]
fn the_entrance_is_the_web_server_and_not_its_database() {
    let text = "\u{feff}services:\r\n  db: { image: postgres, ports: [5432] }\r\n  web: { image: web, ports: ['2222:22', '8:3000'] }";
    assert_eq!(read(text).unwrap().entrance(None, None).unwrap(), ("web".to_owned(), 3000));
    assert!(service("").unwrap().entrance(None, None).is_err());
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_mount_reaches_the_host_unnamed(
        parts in prop::collection::vec(select(&["/", ".", "..", "~", ":", "a", "$", "{", "}", "ROOT", ":-", "é"][..]), 0..9),
    ) {
        if let Ok(compose) = service(&format!("volumes: ['{}:/data']", parts.concat())) {
            prop_assert_eq!(rendered(&compose).contains("\"bind\""), !compose.host_access().is_empty());
            prop_assert!(compose.volumes().into_iter().all(|name| check_name(name).is_ok()));
            prop_assert!(!rendered(&compose).replace("$$", "").contains('$'));
        }
    }
}

#[test]
fn fuzz_compose_files() {
    let dense = "x-shared: &a\n  restart: always\nservices:\n  web:\n    <<: *a\n    image: web:${TAG:-1}\n    \
                 ports: ['127.0.0.1:80:8000/tcp']\n    environment: [A=$SERVICE_PASSWORD_64_A, 'B=${A:+$ROOT}']\n    \
                 volumes: ['./data:/data:ro', { type: volume, source: other, target: /other }]\n    command: sh -c 'run $$A'";
    crate::base::fuzz(&[dense, include_str!("../../catalog/recipes/immich/compose.yaml")], |text| {
        let compose = Compose::read(text, &Variables::sample([("ROOT".into(), "/".into())].into()).unwrap())?;
        let _all = (rendered(&compose), compose.host_access(), compose.volumes(), compose.entrance(None, None));
        Ok(())
    });
}
