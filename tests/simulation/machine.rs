//! Who may change what concerns the whole machine, from its window.

use axum::body::Body;
use sello_api::{Autostart, Desktop};
use sello_shop::{FolderPath, Parts, open_parts};
use serde_json::{Value, json};

const PIN: &str = "2468";

/// A computer whose administrator lets nothing add itself to the start.
struct LockedDown;

impl Autostart for LockedDown {
    fn is_on(&self) -> std::io::Result<bool> {
        Ok(false)
    }

    fn switch(&self, _: bool) -> std::io::Result<()> {
        Err(std::io::ErrorKind::PermissionDenied.into())
    }
}

async fn call(window: &Desktop, route: &str, pin: Option<&str>, body: Value) -> Value {
    let (method, path) = route.split_once(' ').unwrap();
    let mut request = http::Request::builder().method(method).uri(path);
    if let Some(pin) = pin {
        request = request.header("sello-manager-pin", pin);
    }
    let response = window.call(request.body(Body::from(body.to_string())).unwrap()).await;
    let bytes = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

/// It shows a demo shop, at which a cashier is signed in.
async fn window_of_a_cashier(scratch: &tempfile::TempDir) -> Desktop {
    let parts = Parts::at(&FolderPath::at(Some(scratch.path().into())).unwrap(), None).await.unwrap();
    let (folder, _) = open_parts(parts).unwrap();
    let window = Desktop::new(folder, |_| None, None, Box::new(LockedDown)).unwrap();
    call(&window, "POST /desktop/demo-shop", None, json!({})).await;
    call(&window, "POST /v1/staff", None, json!({"name": "Marta", "role": "manager", "pin": PIN})).await;
    call(&window, "POST /v1/till-session", None, json!({"pin": PIN})).await;
    call(&window, "POST /v1/staff", None, json!({"name": "Caio", "role": "cashier", "pin": "1357"})).await;
    call(&window, "POST /v1/till-session", None, json!({"pin": "1357"})).await;
    window
}

#[tokio::test(flavor = "multi_thread")]
async fn a_cashier_may_only_see_which_server_the_window_uses() {
    let scratch = tempfile::tempdir().unwrap();
    let window = window_of_a_cashier(&scratch).await;
    let description: Value = serde_json::from_str(include_str!("../../ui/openapi.json")).unwrap();
    let mut open = Vec::new();
    for (path, methods) in description["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys().filter(|_| path.starts_with("/desktop/")) {
            let route = format!("{} {path}", method.to_uppercase());
            if call(&window, &route, None, json!({})).await["code"] != "manager_required" {
                open.push(route);
            }
        }
    }
    assert_eq!(open, ["GET /desktop/server"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_shop_without_staff_does_not_open_the_machine_to_everyone() {
    let scratch = tempfile::tempdir().unwrap();
    let window = window_of_a_cashier(&scratch).await;
    let second = json!({"regime": "demo", "name": "Second", "environment": "sandbox", "language": "en"});
    let opened = call(&window, "POST /desktop/shops", Some(PIN), second).await;
    assert!(opened["account_id"].is_string(), "{opened}");

    for route in ["POST /desktop/master-key", "DELETE /desktop/listener", "DELETE /desktop/server", "POST /v1/backups"]
    {
        assert_eq!(call(&window, route, None, json!({})).await["code"], "manager_required", "{route}");
        assert_eq!(call(&window, route, Some("1357"), json!({})).await["code"], "wrong_pin", "{route}");
        assert_eq!(call(&window, route, Some(PIN), json!({})).await["code"], Value::Null, "{route}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_start_with_the_computer_that_the_system_refuses_is_not_called_saved() {
    let scratch = tempfile::tempdir().unwrap();
    let window = window_of_a_cashier(&scratch).await;
    let refusal = call(&window, "PUT /desktop/autostart", Some(PIN), json!({"is_on": true})).await;
    assert_eq!(refusal["code"], "autostart_refused", "{refusal}");
}
