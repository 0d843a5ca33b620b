use super::*;

#[tokio::test]
async fn a_dump_restores_whole_and_only_into_an_empty_database() {
    let (rig, copy) = (Rig::new().await, Rig::new().await);
    rig.tenant("a", "").await;
    rig.beat("w", 1, LEASE).await;
    let job = rig.submit("a", runs(3)).await.unwrap();
    let ticket = rig.store.dispatch().await.unwrap().remove(0);
    rig.claim(&ticket, "w").await;
    rig.store.finish(&ticket, "w", &pass()).await.unwrap();
    let mut dump = Vec::new();
    assert_eq!(rig.store.dump(&mut dump).await.unwrap()["runs"], 3);

    let dump = String::from_utf8(dump).unwrap();
    let (header, rows) = dump.split_once('\n').unwrap();
    assert!(matches!(rig.store.begin_restore(header).await, Err(Error::Conflict(_))));
    let mut restoring = copy.store.begin_restore(header).await.unwrap();
    for row in rows.lines() {
        restoring.add(row).await.unwrap();
    }
    restoring.commit().await.unwrap();
    assert_eq!(copy.store.job("a", &job.id).await.unwrap(), rig.store.job("a", &job.id).await.unwrap());
    assert_eq!(copy.store.run("a", &ticket.run).await.unwrap(), rig.store.run("a", &ticket.run).await.unwrap());
    assert_eq!(copy.store.workers().await.unwrap(), []);
}

#[tokio::test]
async fn a_newer_schema_is_refused() {
    let rig = Rig::new().await;
    query("UPDATE _sqlx_migrations SET version = 999 WHERE version = 1").run(&rig.store.pool).await.unwrap();
    let refusals = [Store::open(&rig.url).await.err(), rig.store.begin_restore(r#"{"schema":999}"#).await.err()];
    for refusal in refusals {
        assert!(refusal.unwrap().to_string().contains("has schema 999"));
    }
}
